# shellcheck shell=bash
# Shared by the scripts here and .ci/run. It writes only to standard error, and never reads standard input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$(readlink -m -- "${DRILLBOOK_BUILD_DIR:-$root/build}")

# Each need is a Debian package, then the program or header by which other systems show that they have it.
build_needs=(
  g++:c++ cmake:cmake ninja-build:ninja pkg-config:pkg-config antlr4:antlr4
  libantlr4-runtime-dev:antlr4-runtime/antlr4-common.h libfmt-dev:fmt/core.h catch2:catch2/catch.hpp
  libcli11-dev:CLI/Version.hpp nlohmann-json3-dev:nlohmann/json_fwd.hpp libgmp-dev:gmpxx.h
  llvm-19-dev:llvm-config-19 lld-19: libzstd-dev:zstd.h zlib1g-dev:zlib.h uuid-dev:uuid/uuid.h
  libcpp-httplib-dev:httplib.h libzip-dev:zip.h libssl-dev:openssl/sha.h libpugixml-dev:pugixml.hpp
)
# shellcheck disable=SC2034 # For the scripts that make packages.
package_needs=(dpkg-dev:dpkg-shlibdeps file:file)

say() { printf 'drillbook: %s\n' "$*" >&2; }

has_program() { command -v "$1" >/dev/null; }

is_present() {
  case $1 in
    '') true ;; # The build only goes faster with it.
    *.h | *.hpp) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | c++ -E -x c++ - >/dev/null 2>&1 ;;
    llvm-config-19) has_program "$1" || [[ -n ${LLVM_DIR:-} || $(llvm-config --version 2>/dev/null) == 19.* ]] ;;
    *) has_program "$1" ;;
  esac
}

list_missing_needs() {
  local need missing=()
  for need in "$@"; do
    is_present "${need#*:}" || missing+=("${need#*:} (in Debian's ${need%%:*})")
  done
  ((${#missing[@]})) || return 0
  say "these are missing. Install them with this system's package manager, then try again:"
  printf '  %s\n' "${missing[@]}" >&2
  return 1
}

apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    if ! has_program sudo; then
      say "some packages are missing. As root, run: apt-get install --no-install-recommends $*"
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  say "installing $*"
  # The first try fails if the package lists are absent or stale.
  if apt-get --simulate install "$@" >/dev/null 2>&1 && "${apt[@]}" install --no-install-recommends "$@"; then
    return 0
  fi
  "${apt[@]}" update || true # One dead source need not stop the others.
  "${apt[@]}" install --no-install-recommends "$@" && return 0
  say "could not install: $*"
  return 1
}

install_missing() {
  if ! has_program apt-get || ! has_program dpkg-query; then
    list_missing_needs "$@"
    return
  fi
  local packages=("${@%%:*}") installed package missing=()
  installed=$(dpkg-query --show --showformat='${Package} ${db:Status-Status}\n' "${packages[@]}" 2>/dev/null || true)
  for package in "${packages[@]}"; do
    [[ $'\n'$installed == *$'\n'"$package installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
} </dev/null >&2

is_debian_12() { grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release; }

# A conda environment cannot be moved, so it is kept outside the clone. Each text of environment.yml has its own.
conda_folder() {
  local sum
  sum=$(cksum <"$root/environment.yml")
  echo "${XDG_CACHE_HOME:-${HOME:-$build}/.cache}/drillbook/toolchain-${sum%% *}"
}

# A shell that has been set up for one of these knows it as a function, and tells its children only by a variable.
conda_program() {
  local program
  for program in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    type -P -- "$program" && return 0
  done
  return 1
}

install_conda_environment() {
  local folder program
  folder=$(conda_folder)
  [[ -f $folder/.complete ]] && return 0
  if ! program=$(conda_program); then
    say "micromamba, mamba or conda would fetch all that the build needs, without root, but none of them is on PATH."
    return 1
  fi
  say "installing environment.yml from conda-forge into $folder (2 GB)"
  rm -rf "$folder" # Left by a try that was cut short.
  if ! CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$program" env create -q -p "$folder" -f "$root/environment.yml"; then
    say "$program could not install environment.yml"
    return 1
  fi
  touch "$folder/.complete"
}

# Prints the first toolchain that is here or can be installed.
find_toolchain() {
  if is_debian_12 && install_missing "${build_needs[@]}"; then
    echo apt
  elif install_conda_environment >&2; then
    echo conda
  elif list_missing_needs "${build_needs[@]}"; then
    say "trying this system's own compiler and libraries"
    echo system
  else
    return 1
  fi
}

last_toolchain() { cat "$build/.toolchain" 2>/dev/null || true; }

# A build folder keeps to its toolchain, unless the environment names another or the folder never got as far as building.
install_toolchain() {
  local toolchain=${DRILLBOOK_TOOLCHAIN:-}
  [[ -n $toolchain || ! -f $build/build.ninja ]] || toolchain=$(last_toolchain)
  case $toolchain in
    '') toolchain=$(find_toolchain) ;;
    apt) install_missing "${build_needs[@]}" ;;
    conda) install_conda_environment ;;
    system) list_missing_needs "${build_needs[@]}" ;;
    *) say "DRILLBOOK_TOOLCHAIN is '$toolchain', but must be apt, conda or system" && return 1 ;;
  esac
  [[ $toolchain == "$(last_toolchain)" ]] && return 0
  [[ ! -f $build/.toolchain ]] || rm -f "$build/build.ninja"
  echo "$toolchain" >"$build/.toolchain"
}

# Puts the build folder's toolchain first in this shell's paths.
enter_toolchain() {
  [[ $(last_toolchain) == conda ]] || return 0
  local folder
  folder=$(conda_folder)
  export PATH=$folder/bin:$PATH CC=$folder/bin/cc CXX=$folder/bin/c++ CMAKE_PREFIX_PATH=$folder
}

is_cached() { grep -qsxF -- "$1" "$build/CMakeCache.txt"; }

is_configured() {
  [[ -f $build/build.ninja ]] && is_cached "CMAKE_HOME_DIRECTORY:INTERNAL=$root" &&
    { [[ $(last_toolchain) != conda ]] || is_cached "CMAKE_PREFIX_PATH:PATH=$CMAKE_PREFIX_PATH"; }
}

configure() {
  local options=()
  if [[ -n ${DRILLBOOK_WERROR:-} ]] && ! is_cached "DRILLBOOK_WERROR:BOOL=$DRILLBOOK_WERROR"; then
    options=("-DDRILLBOOK_WERROR:BOOL=$DRILLBOOK_WERROR")
  fi
  if ! is_configured; then
    say "building in $build. The first build takes several minutes."
    rm -f "$build/CMakeCache.txt" # Left by a failed try, another generator or toolchain, or the folder's old place.
    # The standard headers take most of the compiler's time, and the linter's. So each folder is read as one file.
    options+=("-DCMAKE_UNITY_BUILD=${DRILLBOOK_UNITY:-ON}" -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
    if [[ $(last_toolchain) == conda ]]; then
      # Its libraries load a newer C++ library than its compiler's own, and a program must not hold both.
      options+=("-DCMAKE_PREFIX_PATH:PATH=$CMAKE_PREFIX_PATH" -DDRILLBOOK_STATIC_RUNTIME=OFF)
    fi
  elif ((${#options[@]} == 0)); then
    return 0
  fi
  cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING ${options[@]+"${options[@]}"}
}

# Installs, configures and builds these targets. A second caller waits for the first.
prepare() (
  mkdir -p "$build"
  exec 9>"$build/.lock"
  if has_program flock && ! flock --nonblock 9; then
    flock --timeout 2 9 || { say "waiting for another build to finish" && flock 9; }
  fi
  install_toolchain
  enter_toolchain
  configure
  cd "$build" || exit
  ninja ${DRILLBOOK_JOBS:+-j "$DRILLBOOK_JOBS"} "$@" 2>&1 | while IFS= read -r line; do
    [[ $line == *'Re-checking globbed directories'* || $line == 'ninja: no work to do.' ]] || printf '%s\n' "$line"
  done
) </dev/null >&2
