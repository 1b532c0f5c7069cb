# shellcheck shell=bash
# The launcher's slow path: finds the tools, configures and builds. It sets root, build, target, stamp and assume_yes.
# shellcheck disable=SC2154

say() { printf 'clinic: %s\n' "$*" >&2; }

give_up() {
    say "$*"
    exit 2
}

have() { command -v "$1" >/dev/null; }

package_manager() {
    if have apt-get; then echo APT; elif have dnf; then echo DNF; elif have pacman; then echo PACMAN; fi
}

# Changes the system, so only after a yes.
install_packages() {
    local install=() as_root=() answer=n
    case $(package_manager) in
        APT) install=(apt-get install -y --no-install-recommends) ;;
        DNF) install=(dnf install -y) ;;
        PACMAN) install=(pacman -S --needed --noconfirm) ;;
        *) give_up "install these, then start again: $*" ;;
    esac
    if ((EUID != 0)); then as_root=(sudo); fi
    local command=("${as_root[@]}" "${install[@]}" "$@")
    say "this machine lacks: $*"
    if ((EUID != 0)) && ! have sudo; then give_up "ask an administrator to run: ${install[*]} $*"; fi
    if $assume_yes; then
        answer=y
    elif [[ -t 0 && -t 2 ]]; then
        read -r -p "Run \`${command[*]}\`? [y/N] " answer || true
    fi
    [[ $answer == [yY]* ]] || give_up "run \`$0 --yes\`, or install them yourself: ${command[*]}"
    if have apt-get; then "${as_root[@]}" apt-get update -qq >&2 </dev/null || true; fi
    DEBIAN_FRONTEND=noninteractive "${command[@]}" >&2 </dev/null || give_up "that failed. Install them, then start again."
}

find_tools() {
    local missing=()
    if [[ -z ${CXX:-} ]] && ! have g++ && ! have clang++ && ! have c++; then
        case $(package_manager) in
            DNF) missing+=(gcc-c++) ;;
            PACMAN) missing+=(gcc) ;;
            *) missing+=(g++) ;;
        esac
    fi
    have cmake || missing+=(cmake)
    have ninja || have make || missing+=(make)
    if [[ $target == clinic-server ]] && ! have npm; then missing+=(nodejs npm); fi
    if ((${#missing[@]} > 0)); then install_packages "${missing[@]}"; fi
}

# Programs that the tests and a teacher's commands start. They work from the build folder too, so this needs no root.
supply_programs() {
    local missing=()
    have patch || missing+=(patch)
    have bwrap || missing+=(bubblewrap)
    if ((${#missing[@]} > 0)) && have apt-get; then
        bash "$root/cmake/unpack-packages.sh" "$build/libraries" "${missing[@]}" </dev/null || true
    fi
}

# Nothing of the server's is fetched until it is asked for. The tests take it in where npm is installed.
lacks_server() {
    [[ $target == clinic-server || $target == all ]] && have npm &&
        ! grep -qsx 'CLINIC_SERVER:BOOL=ON' "$build/CMakeCache.txt"
}

# Nor are a teacher's libraries.
lacks_teacher() {
    [[ $target =~ ^(all|clinic-teacher|clinic-server)$ ]] && grep -qsx 'CLINIC_SUPPLY_TEACHER:BOOL=OFF' "$build/CMakeCache.txt"
}

configure() {
    local options=(-S "$root" -B "$build")
    if [[ ! -f $build/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && have ninja; then options+=(-G Ninja); fi
    if [[ $target == all ]]; then
        options+=(-DBUILD_TESTING=ON -DCLINIC_NVCC_TARGETS=ON)
    elif [[ ! -f $build/CMakeCache.txt ]]; then
        # Trying out nvcc takes seconds, and the lessons are checked without it.
        options+=(-DCLINIC_NVCC_TARGETS=OFF)
        if [[ $target =~ ^clinic(-nvcc)?$ ]]; then options+=(-DCLINIC_SUPPLY_TEACHER=OFF); fi
    fi
    if lacks_teacher; then options+=(-DCLINIC_SUPPLY_TEACHER=ON); fi
    if lacks_server; then options+=(-DCLINIC_SERVER=ON); fi
    rm -f "$build"/libraries/missing-*
    cmake "${options[@]}" </dev/null 2>&1 | tee -a "$log" | { grep --line-buffered '^clinic: ' >&2 || true; }
}

# One line that is rewritten in a terminal, and a line for each tenth elsewhere.
show_progress() {
    local line percent shown=0
    while IFS= read -r line; do
        if [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]]; then
            percent=$((100 * BASH_REMATCH[1] / BASH_REMATCH[2]))
        elif [[ $line =~ ^\[\ *([0-9]+)%\] ]]; then
            percent=${BASH_REMATCH[1]}
        else
            continue
        fi
        if [[ -t 2 ]]; then
            printf '\rclinic: building, %d%% ' "$percent" >&2
        elif ((percent / 10 > shown && percent < 100)); then
            shown=$((percent / 10))
            say "building, $percent%"
        fi
    done
    if [[ -t 2 ]]; then printf '\r\033[K' >&2; fi
}

# A container or WSL may show many cores and allow little memory, and a compiler takes up to about 700 MB.
build_jobs() {
    { cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null || true; } |
        awk -v jobs="$(nproc)" '
            /^MemTotal/ { $0 = sprintf("%.0f", $2 * 1024) }
            /^[0-9]+$/ && $1 / 7e8 < jobs { jobs = int($1 / 7e8) }
            END { print (jobs < 1 ? 1 : jobs) }' - /proc/meminfo
}

give_up_with_log() {
    { grep -m 1 -B 2 -A 15 -E 'error[: ]|CMake Error' "$log" || tail -n 20 "$log"; } >&2
    give_up "$1 failed. The whole log is in $log."
}

build_target() {
    local log=$build/launcher/log missing
    : >"$log"
    if [[ ! -x $build/bin/clinic ]]; then say "setting up in ${build#"$PWD"/}/. This takes a minute or two, once."; fi
    if { [[ $target == all || ! (-f $build/build.ninja || -f $build/Makefile) ]] || lacks_server || lacks_teacher; } &&
        ! configure; then
        missing=$build/libraries/missing-$(package_manager)
        [[ -f $missing ]] || give_up_with_log "configuring"
        read -r -a missing <"$missing"
        install_packages "${missing[@]}"
        configure || give_up_with_log "configuring"
    fi
    # Dated before the build, so that an edit made during it is not missed.
    echo "$root" >"$stamp.new"
    # Started from a Makefile, the build must not inherit that make's options.
    env -u MAKEFLAGS -u MFLAGS -u MAKELEVEL -u NINJA_STATUS \
        cmake --build "$build" --target "$target" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)}" </dev/null 2>&1 |
        tee -a "$log" | show_progress || give_up_with_log "building"
    mv "$stamp.new" "$stamp"
}

set_up() {
    [[ $(uname -s) == Linux ]] || give_up "Kernel Clinic runs on Linux. README.md has the routes for Windows and Mac."
    if ! mkdir -p "$build/launcher" 2>/dev/null || [[ ! -w $build/launcher ]]; then
        give_up "cannot write in $build. Set CLINIC_BUILD_DIR to a folder of yours."
    fi
    exec 9>"$build/launcher/lock"
    if ! flock --nonblock 9; then
        say "waiting for another ./clinic to finish building."
        flock 9 || true
    fi
    if [[ $target == all ]] || ! is_up_to_date; then
        find_tools
        if [[ $target =~ ^(all|clinic-teacher|clinic-server)$ ]]; then supply_programs; fi
        # A build folder remembers where it was made, and is of no use once the checkout has been moved or copied.
        if [[ -f $build/CMakeCache.txt ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt"; then
            rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles" "$build/build.ninja" "$build/Makefile"
        fi
        build_target 9>&-
    fi
    exec 9>&-
}
