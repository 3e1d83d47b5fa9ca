#!/usr/bin/env bash
# Runs each faulty kernel under Oclgrind and under `smyle check`. Fails if Oclgrind alone objects.
set -euo pipefail
smyle=$1 runner=$2
oclgrind --version >/dev/null
options="-cl-std=CL2.0 -cl-opt-disable"  # Oclgrind 21.10 fails every build for CL3.0.
total=0 theirs=0 ours=0 missed=0
for file in "$(dirname "$0")"/kernels/{bounds,races,local}.cl; do
  for kernel in $(sed -n 's/^kernel void \([a-z0-9_]*\).*/\1/p' "$file"); do
    report=$(timeout 20 oclgrind --data-races --uninitialized --build-options "$options" \
      "$runner" "$file" "$kernel" 2>&1 || true)
    peer=no own=no status=0
    if grep -qE '^(Invalid|Uninitiali|Work-group divergence|Controlflow)|data race' <<<"$report"; then peer=yes; fi
    "$smyle" check "$runner" "$file" "$kernel" >/dev/null 2>&1 || status=$?
    if [ $status = 120 ]; then own=yes; fi
    printf '%-36s oclgrind %-4s smyle %s\n' "$kernel" $peer $own
    total=$((total + 1))
    if [ $peer = yes ]; then theirs=$((theirs + 1)); fi
    if [ $own = yes ]; then ours=$((ours + 1)); elif [ $peer = yes ]; then missed=$((missed + 1)); fi
  done
done
echo "Of $total faulty kernels Oclgrind finds $theirs, and Smyle $ours. Oclgrind alone finds $missed."
[ $missed = 0 ] && [ $theirs -ge 30 ]  # Too few would mean that Oclgrind did not run.
