#!/usr/bin/env bash
# Times each speed lesson before and after its fix. Needs nvcc and an NVIDIA GPU.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

programs=()
for lesson in "$root"/lessons/*-speed/*/; do
    if grep -q '^kind *= *"problem"' "$lesson/lesson.toml"; then continue; fi
    folder=${lesson#"$root"/lessons/}
    id=$(basename "$lesson" | cut -d- -f2-)
    macro=$(tr 'a-z-' 'A-Z_' <<<"$id")
    for side in lessons solutions; do
        files=("$root/$side/$folder"*.cu)
        nvcc -std=c++17 -O2 -arch=native "-D$macro" "-DPROGRAM=\"${files[0]}\"" "$here/measure.cu" -o "$scratch/$id.$side" &
        programs+=("$id.$side")
    done
done
wait

nvidia-smi --query-gpu=name,driver_version --format=csv,noheader
printf 'lesson\tfrom\tbetween_copies_ms\twhole_call_ms\n'
for program in "${programs[@]}"; do
    printf '%s\t%s\t' "${program%.*}" "${program#*.}"
    timeout 30 "$scratch/$program"
done
