# shellcheck shell=bash disable=SC2034  # the variables are for the scripts that source this file
# What every script needs: the project's folders, messages, and the choice of a Kokkos.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
deps=${KRNG_DEPS_DIR:-$root/.deps}
builds=${KRNG_BUILD_DIR:-$root/build}
jobs=${KRNG_JOBS:-$(getconf _NPROCESSORS_ONLN)}

say() { printf '==> %s\n' "$*"; }
warn() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }
die() {
  warn "$*"
  exit 1
}
have() { command -v "$1" >/dev/null 2>&1; }

# The folder in which scripts/setup puts a component.
prefix_of() { echo "$deps/${1//[:=,]/-}"; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    printf '%s\n' "$output" >&2
    return 1
  }
}

failed_stages=()

# run_stage NAME COMMAND...: runs and times a command, and notes a failure instead of stopping.
run_stage() {
  local name=$1 TIMEFORMAT="$1 took %0R s (%0U s user, %0S s system)"
  shift
  say "$name"
  # A subshell in a condition would run with errexit off.
  set +e
  time (
    set -e
    "$@"
  )
  # shellcheck disable=SC2181
  (($? == 0)) || failed_stages+=("$name")
  set -e
}

fail_if_a_stage_failed() {
  ((${#failed_stages[@]} == 0)) || die "failed:$(printf ' [%s]' "${failed_stages[@]}")"
}

# Prints the comment at the top of the running script, which is its manual.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }

# explain_how_to_get_kokkos REASON
explain_how_to_get_kokkos() {
  cat >&2 <<END
krng needs Kokkos 4.5 to 5.x, and $1.
Get one in the first of these ways that suits this machine, and name its prefix:

  A cluster's module   module load kokkos                 Kokkos_ROOT=<its prefix>
  Fedora               sudo dnf install kokkos-devel      Kokkos_ROOT=/usr
  openSUSE             sudo zypper install kokkos-devel   Kokkos_ROOT=/usr
  Linux or macOS       spack install kokkos +openmp       Kokkos_ROOT=\$(spack location -i kokkos)

Then run: Kokkos_ROOT=... $0
END
  exit 1
}

# Sets up one Kokkos and prints its name for scripts/configure: the user's if Kokkos_ROOT is set,
# else the first of Debian's two that can be had.
first_kokkos() {
  local kokkos
  if [[ -n ${Kokkos_ROOT:-} ]]; then
    echo user
    return
  fi
  have apt-get || explain_how_to_get_kokkos 'this script can unpack one only on Debian'
  for kokkos in kokkos5 kokkos4; do
    if "$root/scripts/setup" "$kokkos" >&2; then
      echo "$kokkos"
      return
    fi
  done
  explain_how_to_get_kokkos "Debian's could not be unpacked here"
}
