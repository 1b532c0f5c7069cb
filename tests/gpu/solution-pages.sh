# shellcheck shell=bash disable=SC2016,SC2154
# The last section of a solution's page, in English or Chinese. Part of record-lessons, whose variables it uses.

# usage: say ENGLISH CHINESE [VALUE...]
say() {
    local format="$1 "
    [[ $language == en ]] || format=$2
    # shellcheck disable=SC2059
    printf "$format" "${@:3}"
}

paragraph() {
    if [[ $language == en ]]; then fold -s -w 120 | sed 's/ *$//'; else cat; fi
    printf '\n\n'
}

account_of_bug() {
    local right=${1%/*} runs=${1#*/} tool tools=
    if [[ $right == - ]]; then
        say 'The bug was not run, since it could hang the GPU.' '有错误的程序可能让 GPU 挂起，所以没有运行。'
        return
    elif ((right == 0)); then
        say 'The bug showed in each of %s runs.' '有错误的程序运行 %s 次，每次都出现问题。' "$runs"
    elif ((right == runs)); then
        say 'With the bug, all %s runs still gave the right answer.' '有错误的程序运行 %s 次，答案却全都正确。' "$runs"
    else
        say 'The bug showed in %s of %s runs.' '有错误的程序有 %s 次出现问题（共运行 %s 次）。' "$((runs - right))" "$runs"
    fi
    for tool in memcheck racecheck initcheck synccheck; do
        shift
        if [[ $1 == yes ]]; then tools+="${tools:+, }\`$tool\`"; fi
    done
    if [[ -n $tools ]]; then
        say "Of compute-sanitizer's four tools, %s reported it." 'compute-sanitizer 的四个工具中，%s 报告了它。' "$tools"
    else
        say "None of compute-sanitizer's four tools reported it." 'compute-sanitizer 的四个工具都没有报告它。'
    fi
}

# usage: gpu_section PLACE
gpu_section() {
    local place=$1 lesson=${1##*/} file bug fix fields
    lesson=${lesson#*-}
    file=$(sed -n 's/^file *= *"\(.*\)"/\1/p' "lessons/$place/lesson.toml")
    bug=$(recorded_row "$lesson" bug "$(source_hash "lessons/$place/$file")") || true
    fix=$(recorded_row "$lesson" fix "$(source_hash "solutions/$place/$file")") || true
    say '## On a real GPU' '## 在真实的 GPU 上' | paragraph
    if [[ -z $fix ]]; then
        say 'This lesson has no recording from a real GPU yet.' '本课还没有真实 GPU 上的实测记录。' | paragraph
        return
    fi
    {
        IFS=$'\t' read -ra fields <<<"$fix"
        say '[Recorded](../../../docs/learning/gpu-results.md) on an %s.' '以下是在 %s 上的[实测记录](../../../docs/learning/gpu-results.md)。' "${fields[8]%%,*}"
        say 'The solution was right in %s runs.' '解答的正确次数为 %s。' "${fields[3]}" | sed -E 's|in ([0-9]+)/\1 runs|in every run|'
        if [[ -n $bug ]]; then
            IFS=$'\t' read -ra fields <<<"$bug"
            account_of_bug "${fields[@]:3:5}"
        fi
    } | paragraph
    if [[ -n $bug && $place == *-speed/* ]]; then
        say '[The benchmark](%s) shows how much faster the fix is.' '修复后快了多少，见[基准测试](%s)。' \
            ../../../bench/speed-lessons/README.md | paragraph
    elif [[ -n $bug && $bug != *$'\t-\t'* ]]; then
        say 'What the bug printed, and how each report began:' '有错误的程序的输出，以及各份报告的开头：' | paragraph
        printf '```text\n%s\n```\n\n' "$(sed 's/^========= //' "$outputs/$lesson.txt")"
    fi
}

# Prints a solution's page with that section written anew.
solution_page() {
    local readme=$1 place=${1#solutions/} language=en credit='^\*本页由模型翻译'
    case $readme in
    */README.md) ;;
    */README.zh-CN.md) language=zh-CN ;;
    *) cat "$readme" && return ;;
    esac
    printf '%s\n' "$(
        printf '%s\n\n' "$(sed -E "/^## (On a real GPU|在真实的 GPU 上)\$|$credit/,\$d" "$readme")"
        gpu_section "${place%/*}"
        grep "$credit" "$readme" || true
    )"
}
