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
    printf "%.17f", (score >= most * (1 - 1e-9) ? 1 : score / most) }') || exit 1
  case $share in
    1.*) return ;;
    *[1-9]*) $partial || exit 43 ;;
    *) exit 43 ;;
  esac
  echo "$share" >"$feedback/score_multiplier.txt"
  exit 42
}

# testlib OUT_OF FOLDER ARGUMENT...: a checker, which reads the output, or an interactor, which
# writes it.
testlib() {
  most=$1
  program=$here/$2/run
  shift 2
  "$program" "$input" "$output" "$answer" "$@" 2>"$message"
  status=$?
  part=$(sed -n 's/^partially correct (\([0-9]*\)).*/\1/p' "$message" | head -n 1)
  if [ -n "$part" ] && { [ "$status" -eq "$part" ] || [ "$status" -eq $((part + 50)) ]; }; then
    scored "$part" "$most"
    return
  fi
  grep -q '^Traceback (most recent call last)' "$message" && exit 1
  case $status in
    0) ;;
    1 | 2 | 4 | 8) exit 43 ;;
    7) scored "$(awk '$1 == "points" { print $2; exit }' "$message")" "$most" ;;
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
