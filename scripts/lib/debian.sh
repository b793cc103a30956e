# shellcheck shell=bash disable=SC2154  # $deps comes from common.sh
# Debian packages: installing the machine's own, and unpacking those of other suites.
#
# Other suites are read through a private apt state in $deps/apt, which needs no root and leaves
# the system as it is. apt checks their signatures against Debian's keyring.

keyring=${KRNG_DEBIAN_KEYRING:-/usr/share/keyrings/debian-archive-keyring.gpg}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo -n "$@"; fi
}

can_install() { have apt-get && as_root true 2>/dev/null; }

install_packages() {
  say "Installing $*"
  if [[ -z ${system_lists_updated:-} ]]; then
    quietly as_root apt-get update || warn "apt-get update failed; using the lists at hand"
    system_lists_updated=yes
  fi
  quietly as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes \
    --no-install-recommends -o DPkg::Lock::Timeout=600 "$@"
}

# The first of the machine's apt sources that is Debian's main archive.
debian_mirror() {
  if [[ -n ${KRNG_DEBIAN_MIRROR:-} ]]; then
    echo "$KRNG_DEBIAN_MIRROR"
    return
  fi
  # shellcheck disable=SC2016  # apt expands these fields
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' |
    awk '$3 == "main" && $2 ~ /^(bullseye|bookworm|trixie|forky|sid|(old|un)?stable|testing)$/ {
           if ($1 ~ /\/debian\/?$/) { if (!usual) usual = $1 } else if (!other) other = $1
         }
         END { if (usual other == "") exit 1; print (usual ? usual : other) }'
}

# suite_apt SUITE PROGRAM ARGS...: runs apt-get or apt-cache on that suite alone. Here and below, a
# suite may name another architecture than this machine's, as in unstable:s390x.
suite_apt() {
  local suite=$1 state=$deps/apt/${1/:/-} program=$2
  shift 2
  if [[ $suite == *:* ]]; then set -- -o{APT::Architecture,APT::Architectures}"=${suite#*:}" "$@"; fi
  "$program" -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/empty" \
    -o "Dir::State::Lists=$state/lists" -o "Dir::State::status=$state/status" \
    -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none \
    -o Acquire::Retries=3 "$@"
}

# Fetches a suite's package lists, unless they are less than an hour old.
open_suite() {
  local suite=$1 state=$deps/apt/${1/:/-} mirror
  [[ -z $(find "$state/updated" -mmin -60 2>/dev/null) ]] || return 0
  have apt-get || die "unpacking Debian's packages needs apt-get"
  [[ -r $keyring ]] ||
    die "no $keyring: install debian-archive-keyring, or set KRNG_DEBIAN_KEYRING"
  mirror=$(debian_mirror) ||
    die "this machine's apt sources name no Debian mirror: set KRNG_DEBIAN_MIRROR to one"
  mkdir -p "$state"/{empty,lists/partial,cache/archives/partial}
  : >"$state/status"
  echo "deb [signed-by=$keyring] $mirror ${suite%:*} main non-free" >"$state/sources.list"
  quietly suite_apt "$suite" apt-get update --error-on=any ||
    die "cannot read Debian's $suite suite"
  touch "$state/updated"
}

# dependencies SUITE PATTERN PACKAGES...: the packages' direct dependencies that match PATTERN.
dependencies() {
  local suite=$1 pattern=$2
  shift 2
  suite_apt "$suite" apt-cache depends "$@" |
    awk -v pattern="$pattern" '$1 == "Depends:" && $2 ~ pattern { print $2 }' | sort -u
}

# unpack SUITE FOLDER PACKAGES...
unpack() {
  local suite=$1 folder=$2 downloads=$deps/apt/downloads package
  shift 2
  open_suite "$suite"
  say "Unpacking $* ($suite)"
  rm -rf "$downloads"
  mkdir -p "$downloads" "$folder"
  (cd "$downloads" && quietly suite_apt "$suite" apt-get download "$@") ||
    die "cannot download $*"
  for package in "$downloads"/*.deb; do dpkg-deb --extract "$package" "$folder"; done
  rm -rf "$downloads"
}
