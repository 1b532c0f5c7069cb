#!/usr/bin/env bash
# Puts a library that only some programs need in a folder, without root. The folder appears only once it is whole.
# Usage: supply.sh cccl|blas FOLDER
set -euo pipefail

library=$1
folder=$2
here=$(dirname "$0")
cccl_version=3.0.1
cccl_sha256=8dbb11d6b1b16c84ed8511cf5e816d797598f627dbe8960a3aab0c9214aa308b

mkdir -p "$(dirname "$folder")"
exec 9>"$folder.lock"
flock 9
[[ ! -d $folder ]] || exit 0
scratch=$(mktemp -d "$folder.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/result"

from_conda() {
    local conda
    conda=$(command -v micromamba || command -v mamba || command -v conda) &&
        "$conda" create --quiet --yes --prefix "$scratch/conda" --override-channels --channel conda-forge "$@"
}

cccl_from_its_makers() {
    local address=https://github.com/NVIDIA/cccl/archive/refs/tags/v$cccl_version.tar.gz archive=$scratch/cccl.tar.gz
    { curl --fail --silent --location --max-time 120 --output "$archive" "$address" ||
        wget --quiet --timeout 30 --tries 1 --output-document "$archive" "$address"; } &&
        sha256sum --check --status <<<"$cccl_sha256  $archive" && tar --extract --file "$archive" --directory "$scratch" &&
        mv "$scratch/cccl-$cccl_version"/{cub/cub,thrust/thrust,libcudacxx/include/{cuda,nv}} "$scratch/result"
}

case $library in
    cccl)
        if from_conda --no-deps "cccl=$cccl_version"; then
            cp -RL "$scratch"/conda/include/* "$scratch/result"
        else
            cccl_from_its_makers
        fi
        ;;
    blas)
        if command -v apt-get >/dev/null && bash "$here/unpack-packages.sh" "$scratch" libblas3; then
            cp -L "$scratch"/usr/lib/*/blas/libblas.so.3 "$scratch/result"
        else
            from_conda 'libblas=*=*netlib'
            cp -L "$scratch"/conda/lib/lib{blas.so.3,gfortran.so.5,quadmath.so.0} "$scratch/result" ||
                [[ -f $scratch/result/libblas.so.3 ]]
        fi
        ;;
esac
chmod -R a+rX "$scratch/result"
mv "$scratch/result" "$folder"
