# Shared by the scripts beside it: goes to the checkout, and installs what is missing.
# shellcheck shell=bash disable=SC2034

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

BUILD_PACKAGES=(build-essential pkg-config libasound2-dev libudev-dev)
RUN_PACKAGES=(libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libvulkan1 mesa-vulkan-drivers
  libgl1 libegl1 libgl1-mesa-dri libfontconfig1)
SCREEN_PACKAGES=(xvfb xdotool openbox x11-xkb-utils)
PHONE_PACKAGES=(chromium)
TEST_PACKAGES=(dbus-daemon iproute2 nftables tshark lbreakout2-data zbar-tools imagemagick)

need_rust() {
  local wanted have
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  # A fresh rustup is not on this shell's path yet.
  command -v cargo >/dev/null || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  if ! command -v cargo >/dev/null; then
    echo "Ringout needs Rust $wanted or newer. Install it as https://rustup.rs says, then run this again." >&2
    exit 1
  fi
  have=$(rustc --version | cut -d ' ' -f 2)
  if [[ $(printf '%s\n' "$wanted" "$have" | sort -V | head -n 1) != "$wanted" ]]; then
    echo "Ringout needs Rust $wanted or newer, and this is $have. Run 'rustup update', or get it from https://rustup.rs." >&2
    exit 1
  fi
}

# Without it everything but the web page is still built, and the host says so.
want_wasm_target() {
  local target=wasm32-unknown-unknown
  [[ -d $(rustc --print target-libdir --target "$target") ]] && return 0
  rustup target add "$target" >&2 || echo "Could not add Rust's $target target, so phones will not be able to join." >&2
}

need_packages() {
  [[ $(uname) == Linux ]] || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If something is missing, install your system's match for: $*" >&2
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  echo "Installing these system packages: ${missing[*]}" >&2
  if [[ $EUID -ne 0 ]]; then
    if ! command -v sudo >/dev/null; then
      echo "That needs root. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
