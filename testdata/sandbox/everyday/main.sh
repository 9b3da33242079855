#!/bin/bash
set -euo pipefail
mkdir /tmp/own
cat /dev/stdin >/tmp/own/x
file=$(mktemp -p /dev/shm)
sort -T /tmp </tmp/own/x | tee >(cat >/dev/null) >"$file"
cd /tmp/own
diff <(cat x) "$file" >/dev/stderr
grep -q VmRSS /proc/self/status
cat <<<"$(<x)"
