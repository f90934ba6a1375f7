# shellcheck shell=bash disable=SC2034
# The Debian packages that the project needs, and how ./run and .ci/run install them.
# Of 'a|b', either will do. Ubuntu 22.04 has only freeglut's old name.

build_packages=(
    build-essential cmake ninja-build pkg-config python3
    libpopt-dev libjansson-dev libpng-dev libturbojpeg0-dev libexif-dev libstb-dev
    ocl-icd-opencl-dev ocl-icd-libopencl1 pocl-opencl-icd
    libgl-dev libegl-dev libglew-dev 'freeglut3-dev|libglut-dev' libx11-dev libegl-mesa0 libgl1-mesa-dri
    libvulkan-dev mesa-vulkan-drivers
)
test_packages=(
    libcmocka-dev python3-pytest python3-pil python3-numpy python3-jsonschema
    file gdb git patch xvfb xauth netpbm xdotool oclgrind locales vulkan-validationlayers
)
site_packages=(python3-sphinx python3-myst-parser furo)

apt_install() {
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >&2
}

# apt installs nothing at all if it lacks one of the packages that it is given.
install_one_by_one() {
    local package name failed=()
    echo "run: trying them one at a time" >&2
    for package in "$@"; do
        for name in ${package//|/ }; do
            apt_install "$name" && continue 2
        done
        failed+=("${package%|*}")
    done
    ((${#failed[@]} > 0)) || return 0
    echo "run: apt could not install these: ${failed[*]}" >&2
    [[ ${install:-} != all ]] || return 1
    echo "run: going on without them. With --no-install, ./run does not try again" >&2
}

# Set install=no to have missing packages named and left out, or install=all to fail if apt does.
install_packages() {
    local package answer states missing=() names=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "run: there is no apt here. Install your system's equivalents of: ${*%|*}" >&2
        return
    fi
    read -ra names <<<"${*//|/ }"
    states=$(dpkg-query -W -f ' ${Package}=${db:Status-Status}' "${names[@]}" 2>/dev/null) || true
    for package in "$@"; do
        [[ $states == *" ${package%|*}=installed"* || $states == *" ${package#*|}=installed"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    names=("${missing[@]%|*}")

    if ((EUID != 0)) && [[ ${install:-} != no ]]; then
        as_root=(sudo)
        if ! command -v sudo >/dev/null; then
            install=no
        elif [[ -t 0 ]]; then
            read -rp "run: install ${names[*]} with sudo apt-get? [Y/n] " answer
            [[ $answer == [Nn]* ]] && install=no
        elif ! sudo -n true 2>/dev/null; then
            install=no
        fi
    fi
    if [[ ${install:-} == no ]]; then
        echo "run: going on without these. To add them: sudo apt-get install ${names[*]}" >&2
        return
    fi
    echo "run: installing ${names[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "run: using apt's old package lists" >&2
    apt_install "${names[@]}" || install_one_by_one "${missing[@]}"
}

has_nvidia_gpu() {
    [[ -e /dev/nvidiactl || -e /dev/dxg || -e /dev/nvmap ]]
}

# These are never installed here: they depend on the card, and may need a reboot.
explain_gpu_extras() {
    if ! grep -q '^GPU_SAMPLES_HAVE_CUDA:INTERNAL=1' "${build:?}/CMakeCache.txt"; then
        echo "run: the CUDA Toolkit, 12 or later, would build each sample's CUDA half for a GPU" >&2
    fi
    if ! has_nvidia_gpu; then
        echo "run: an NVIDIA GPU and its driver would run CUDA at full speed, and share with OpenGL" >&2
    fi
}
