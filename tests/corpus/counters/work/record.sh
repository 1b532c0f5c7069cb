#!/usr/bin/env bash
# Prints kernels.tsv: what Nsight Compute counts for kernels.cu. Needs nvcc, ncu and an NVIDIA GPU.
# Branches are counted twice, since only a build with -G keeps each branch of the source.
set -euo pipefail

source=$(dirname "$0")/kernels.cu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# usage: measure PROGRAM COLUMN=METRIC...   Prints a line for each launch. A column is the sum of its metrics.
measure() {
    local program=$1 columns=("${@:2}")
    local IFS=,
    timeout 60 ncu --clock-control none --print-units base --metrics "${columns[*]#*=}" "$program" |
        awk -v list="${columns[*]}" '
            BEGIN { for (i = split(list, pairs, ","); i > 0; --i) { split(pairs[i], pair, "="); columns[pair[2]] = pair[1] } }
            /Context [0-9]+, Stream/ { sub(/\(.*/, "", $1); names[++launches] = $1 }
            $1 in columns {
                gsub(",", "", $NF)
                sums[launches, columns[$1]] += $NF * ($1 ~ /fma/ ? 2 : 1)
                if (columns[$1] > width) width = columns[$1]
            }
            END {
                for (row = 1; row <= launches; ++row) {
                    printf "%s", names[row]
                    for (column = 1; column <= width; ++column) printf "\t%d", sums[row, column]
                    print ""
                }
            }'
}

nvcc -arch=native -w "$source" -o "$scratch/optimised"
nvcc -arch=native -w -G "$source" -o "$scratch/debug"
divergent=smsp__sass_branch_targets_threads_divergent.sum
arithmetic=()
for operation in {f,d}{add,mul,fma}; do arithmetic+=("3=smsp__sass_thread_inst_executed_op_${operation}_pred_on.sum"); done

printf 'name\tglobal_load_bytes\tglobal_store_bytes\tfloat_operations\toccupancy\tdivergent_optimised\tdivergent_branches\n'
measure "$scratch/optimised" 1=smsp__sass_data_bytes_mem_global_op_ld.sum 2=smsp__sass_data_bytes_mem_global_op_st.sum \
    "${arithmetic[@]}" 4=sm__maximum_warps_per_active_cycle_pct 5=$divergent >"$scratch/first"
measure "$scratch/debug" 1=$divergent | cut -f2 | paste "$scratch/first" -
