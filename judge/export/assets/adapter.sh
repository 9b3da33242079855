#!/bin/sh
# Runs checkers and interactors of other protocols as a Kattis output validator. The last lines say
# which. With the flag "partial", an output that earns part of the score is accepted with that share.
here=$(dirname "$0")
input=$1
answer=$2
feedback=$3
shift 3
partial=false
if [ "${1-}" = partial ]; then
  partial=true
  shift
fi
output=$feedback/output
message=$feedback/judgemessage.txt

# scored SCORE OUT_OF: returns only for full marks.
scored() {
  share=$(awk -v score="$1" -v most="$2" 'BEGIN {
    if (score !~ /^\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/) exit 1
    if (most > 0 && score > most * (1 + 1e-9)) exit 1
    printf "%.17f", (score == 0 ? 0 : score >= most * (1 - 1e-9) ? 1 : score / most) }') || exit 1
  case $share in
    1.*) return ;;
    *[1-9]*) $partial || exit 43 ;;
    *) exit 43 ;;
  esac
  echo "$share" >"$feedback/score_multiplier.txt"
  exit 42
}

# The X of the first line that starts with "points X", else of the first that holds it.
points() {
  awk 'match($0, /points [0-9.][^ \r]*/) {
    if (score == "" || RSTART == 1) score = substr($0, RSTART + 7, RLENGTH - 7)
    if (RSTART == 1) exit
  } END { print score }'
}

# testlib OUT_OF FOLDER ARGUMENT...: a checker, which reads the output, or an interactor, which
# writes it.
testlib() {
  most=$1
  program=$here/$2/run
  shift 2
  report=$feedback/report
  rm -f "$report"
  # testlib itself can write its verdict where no debug text gets in the way.
  if [ $# -eq 0 ] && grep -rqs --exclude='*.*' 'See file to check exit message' "${program%/run}"; then
    set -- "$report" -appes
  fi
  "$program" "$input" "$output" "$answer" "$@" 2>"$message"
  status=$?
  if [ -f "$report" ]; then
    part=$(LC_ALL=C sed -n 's/^<?xml[^>]*><result [^>]* p[a-z]* = "\([^"]*\)">.*/\1/p' "$report")
  else
    part=$(sed -n 's/^partially correct (\([0-9]*\)).*/\1/p' "$message" | head -n 1)
    # Only a rejection could gain by quoting these words, so others may follow debug text.
    [ "$status" -eq 0 ] && grep -v '^ok ' "$message" | grep -q 'partially correct (0)' && part=0
    [ "$status" -eq "${part:--1}" ] || [ "$status" -eq $((${part:--51} + 50)) ] || part=
  fi
  if [ -n "$part" ]; then
    scored "$part" "$most"
    return
  fi
  grep -q '^Traceback (most recent call last)' "$message" && exit 1
  case $status in
    0) ;;
    1 | 2 | 4 | 8) exit 43 ;;
    7) scored "$(points <"$message")" "$most" ;;
    *) exit 1 ;;
  esac
}

# cms OUT_OF FOLDER ARGUMENT...
cms() {
  most=$1
  program=$here/$2/run
  shift 2
  "$program" "$input" "$answer" "$output" "$@" >"$feedback/outcome" 2>"$message" || exit 1
  scored "$(awk '{ sub(/\r$/, ""); print $1; exit }' "$feedback/outcome")" "$most"
}
