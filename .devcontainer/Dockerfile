FROM debian:12
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates clangd cmake g++ gdb git ninja-build patch \
        clang-22 libclang-22-dev libomp-22-dev llvm-22-dev \
        bubblewrap catch2 libarchive-dev libboost-context-dev libcli11-dev libdw-dev libelf-dev libexpat1-dev libfmt-dev \
        libmd4c-dev libtomlplusplus-dev nlohmann-json3-dev \
        libmd4c-html0-dev libmicrohttpd-dev libsqlitecpp-dev nodejs npm \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --shell /bin/bash learner
