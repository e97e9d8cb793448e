# shellcheck shell=sh
# What the scripts share. They source this from the top of the source tree.

# shellcheck disable=SC2034
build_packages="gcc libc6-dev meson ninja-build pkgconf libglib2.0-dev libdw-dev libelf-dev
libpcap-dev zlib1g-dev libyaml-dev libjson-c-dev libxml2-dev"

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. Run this as root, then try again: $*" >&2
        exit 2
    fi
}

# Installs those of the Debian packages in the lists that are missing, having said what they take.
# shellcheck disable=SC2048,SC2086
install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. These packages, or their equivalents, are needed:"
        echo $* | fold -s
        return
    fi
    missing=
    for package in $*; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    echo "These packages are missing and will be installed:$missing" | fold -s
    # A source that cannot be reached need not be one that has these packages.
    as_root apt-get -qq update || true
    set -- install --yes --no-remove --no-install-recommends $missing
    LC_ALL=C apt-get --print-uris "$@" | grep -E '^(Need to get|After this operation)' || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >/dev/null
}

# build FOLDER [MESON_OPTION...]
build() {
    folder=$1
    shift
    if [ -f "$folder/build.ninja" ]; then
        meson configure "$folder" "$@" >/dev/null
    else
        meson setup "$folder" "$@"
    fi
    ninja -C "$folder"
}
