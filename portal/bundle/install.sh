#!/bin/sh
# Installs Countersign from this folder, with no network:  sh install.sh /opt/countersign
# It writes only to the new folder. Run it as the account that will run Countersign.
set -eu

fail() { printf '%s\n' "$*" >&2; exit 1; }

[ $# -eq 1 ] || fail "Usage: sh install.sh FOLDER"
bundle=$(cd "$(dirname "$0")" && pwd -P)
target=$(realpath -m -- "$1")

echo "Checking the bundle" >&2
(cd "$bundle" && sha256sum --check --strict --quiet SHA256SUMS >&2 &&
  [ "$(find bundle.env install.sh ./*/ ! -type d | wc -l)" -eq "$(wc -l <SHA256SUMS)" ]) ||
  fail "The bundle is damaged. Copy it again."
. "$bundle/bundle.env"

[ "$(uname -m)" = "$BUNDLE_MACHINE" ] ||
  fail "This bundle is for $BUNDLE_MACHINE, and this machine is $(uname -m)."
glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null | cut -d ' ' -f 2)
printf '%s\n' "$BUNDLE_GLIBC" "$glibc" | sort --check=quiet --version-sort ||
  fail "This bundle needs glibc $BUNDLE_GLIBC or later, and this machine has ${glibc:-none}."

# The path is written into PostgreSQL's and Python's own files, which quote nothing.
case $target in *[!A-Za-z0-9/._+-]*)
  fail "Choose a path of plain letters, digits and . _ + -, such as /opt/countersign." ;;
esac
case $target/ in "$bundle"/*) fail "Choose a folder outside the bundle, such as /opt/countersign." ;; esac
[ -z "$(ls -A "$target" 2>/dev/null)" ] ||
  fail "$target is not empty. Install each version into a folder of its own."
if [ "$(id -u)" -eq 0 ]; then # PostgreSQL then runs as nobody.
  parent=$target
  while [ "$parent" != / ]; do
    [ ! -d "$parent" ] || [ -n "$(find "$parent" -maxdepth 0 -perm -o=x)" ] ||
      fail "The user nobody cannot enter $parent. Choose a folder such as /opt/countersign."
    parent=$(dirname "$parent")
  done
fi

umask 022
mkdir -p "$target/bin" "$target/scratch"
# It was empty, so a failure may leave it empty again.
trap 'find "$target" -mindepth 1 -delete' EXIT
trap 'exit 130' HUP INT TERM
# Nothing of this account's is read or left behind: no settings of pip or conda, no data folder.
apart() { env -i PATH="$PATH" LANG="${LANG:-C.UTF-8}" HOME="$target/scratch" "$@"; }

echo "Installing Python" >&2
install "$bundle/programs/micromamba" "$target/scratch/"
cp -r --no-preserve=mode "$bundle/programs/python" "$target/scratch/" # It may be on a disc.
{ echo @EXPLICIT; printf 'file://%s\n' "$target"/scratch/python/*; } >"$target/scratch/list"
apart "$target/scratch/micromamba" create --quiet --yes --offline --no-rc \
  --root-prefix "$target/scratch/mamba" --prefix "$target/python" --file "$target/scratch/list"

echo "Installing Countersign $BUNDLE_VERSION" >&2
python=$target/python/bin/python
apart PIP_CONFIG_FILE=/dev/null "$python" -I -m pip install --quiet --no-index --no-deps \
  --no-compile --no-warn-script-location --root-user-action=ignore "$bundle"/wheels/*.whl
# On all cores, unlike pip. A few libraries carry samples that are not valid Python.
apart "$python" -I -W ignore -m compileall -qq -j 0 "$target"/python/lib/python3.??/ || true

install -m 644 "$bundle/bundle.env" "$target/"
cat >"$target/bin/countersign" <<WRAPPER
#!/bin/sh
. $target/bundle.env
export COUNTERSIGN_CACHE="\${COUNTERSIGN_CACHE:-$target/cache}"
export COUNTERSIGN_MODEL="\${COUNTERSIGN_MODEL:-\$BUNDLE_CHAT}"
export COUNTERSIGN_EMBEDDING_MODEL="\${COUNTERSIGN_EMBEDDING_MODEL:-\$BUNDLE_EMBEDDING}"
export COUNTERSIGN_RERANKING_MODEL="\${COUNTERSIGN_RERANKING_MODEL:-\$BUNDLE_RERANKING}"
export PYTHONNOUSERSITE=1
exec $target/python/bin/countersign "\$@"
WRAPPER
chmod +x "$target/bin/countersign"
apart "$target/bin/countersign" install-bundle "$bundle"

rm -rf "$target/scratch"
trap - EXIT
echo "Countersign is installed. Start it with: $target/bin/countersign serve"
