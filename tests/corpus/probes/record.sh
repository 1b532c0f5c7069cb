#!/usr/bin/env bash
# Records what probes print on this machine's GPU: ./record.sh numbers/ok-math.cu ...
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
for probe in "$@"; do
    nvcc -std=c++17 -lineinfo -arch=native -w "$probe" -lcublas -lcublasLt -lcurand -o "$scratch/probe"
    timeout 60 "$scratch/probe" >"${probe%.cu}.out"
done
