#!/usr/bin/env bash
# Unpacks the system's own packages into a folder, without root and without changing the system.
# Usage: unpack-packages.sh FOLDER PACKAGE[:headers]...
# Of a package marked so, only the headers are taken. MORE_SOURCES may name a sources.list to read beside the system's.
set -euo pipefail
export LC_ALL=C

folder=$1
shift
state=$folder/apt
mkdir -p "$state/lists/partial" "$state/cache/archives/partial" "$state/packages"
trap 'rm -rf "$state"' EXIT

# Its own lists and cache. It still reads the system's sources, keys and proxy, and knows what is installed.
apt_options=(-qq -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache" -o Debug::NoLocking=true
    -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un 2>/dev/null || echo root)" -c "$state/no-hooks.conf")
# Hooks such as a container's would try to clean the system's own cache.
printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$state/no-hooks.conf"

if [[ -n ${MORE_SOURCES:-} ]]; then
    mkdir "$state/sources"
    cp /etc/apt/sources.list.d/* "$MORE_SOURCES" "$state/sources" 2>/dev/null || true
    apt_options+=(-o "Dir::Etc::SourceParts=$state/sources")
fi

echo "clinic: fetching ${*%:headers} into $folder" >&2
apt-get "${apt_options[@]}" update >&2 || true

wanted=()
for_headers=()
known=$(apt-cache "${apt_options[@]}" show "${@%:headers}" 2>/dev/null || true)
for package in "$@"; do
    grep -qxF "Package: ${package%:headers}" <<<"$known" || continue
    if [[ $package == *:headers ]]; then for_headers+=("${package%:headers}"); else wanted+=("$package"); fi
done
((${#wanted[@]} > 0)) || exit 0

would_install() {
    apt-get "${apt_options[@]}" "$@" --simulate --no-install-recommends install "${wanted[@]}" |
        awk '$1 == "Inst" && $3 !~ /^\[/ { print $2 }'
}
# The headers of a library's own dependencies are not needed. Those of Boost, Catch2 and Clang are the library itself, so
# they are fetched even if installed: the compiler may be one that cannot see them.
mapfile -t packages < <(
    would_install | grep -v -e '-dev$' || true
    would_install -o Dir::State::status=/dev/null | grep -E '^lib(boost|catch2|clang-common).*-dev$'
)
(cd "$state/packages" && apt-get "${apt_options[@]}" download "${wanted[@]}" "${for_headers[@]}" "${packages[@]}" >&2)

# Nothing is in place until everything is, so an interrupted run leaves no half of a library.
mkdir "$state/root"
for package in "${for_headers[@]}"; do
    dpkg-deb --fsys-tarfile "$state/packages/$package"_*.deb | tar --extract --directory "$state/root" --wildcards '*/include/*'
    rm "$state/packages/$package"_*.deb
done
for archive in "$state"/packages/*.deb; do dpkg-deb --extract "$archive" "$state/root"; done
# A link to a library that the system already has leads nowhere here.
while IFS= read -r -d '' link; do
    target=$(readlink -m "$link")
    ln -sfn "${target#"$(readlink -f "$state/root")"}" "$link"
done < <(find "$state/root" -xtype l -name '*.so' -print0)
if [[ -d $folder/usr ]]; then cp -aln "$folder/usr" "$state/root/" || true; fi
rm -rf "${folder:?}/usr"
mv "$state/root/usr" "$folder/usr"
# CMake lists a folder again only when its date has changed.
find "$folder/usr" -type d -exec touch {} +
