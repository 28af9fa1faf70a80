# What the test scripts share. They source it.

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

fail() {
    echo "$(basename "$0"): $1" >&2
    exit 1
}

# fails_with TEXT COMMAND...
fails_with() {
    local output
    if output=$("${@:2}" 2>&1); then fail "this should have failed: ${*:2}"; fi
    grep -qF -- "$1" <<<"$output" || fail "no \"$1\" in: $output"
}

checkout=$(cd "$(dirname "$0")/../.." && pwd)
mirror=$(realpath -m "${CRDS_MIRROR:-$checkout/../shared/mirror}")
[ -d "$mirror" ] || fail "there is no mirror at $mirror"
unset CRDS_MIRROR K8S_OPENAPI_ENABLED_VERSION
export CARGO_PROFILE_DEV_DEBUG=false CARGO_TERM_QUIET=true
