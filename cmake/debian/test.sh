#!/usr/bin/env bash
# test.sh PACKAGE: unpacks the .deb in a scratch folder, and uses it with no compiler on PATH.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
dpkg-deb --raw-extract "$1" "$scratch/root"
cd "$scratch"
usr=$scratch/root/usr

[ "$(ls root | xargs)" = 'DEBIAN usr' ]
[ "$(cat "$usr/share/smyle/icd/smyle.icd")" = /usr/lib/libsmyle.so ]
[ -s "$usr/share/man/man1/smyle.1.gz" ]
[ -s "$usr/share/bash-completion/completions/smyle" ]
grep -q '^Depends:.*libc6.*libopencl1' root/DEBIAN/control
if grep -qiE '^Depends:.*(llvm|clang)' root/DEBIAN/control; then false; fi

as_user=()
if [ "$(id -u)" = 0 ]; then
  chmod 777 .
  as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
fi
smyle() { "${as_user[@]}" env -i PATH=/nowhere HOME="$scratch" "$usr/bin/smyle" "$@"; }
smyle run --strict "$usr/libexec/smyle-samples/vector_add"
smyle check "$usr/libexec/smyle-samples/reduction"
smyle run --cores 4 "$usr/share/smyle/samples/bare_metal/producer_consumer.c"
if /usr/bin/python3 -c 'import pyopencl' 2>/dev/null; then
  smyle run --strict /usr/bin/python3 "$usr/share/smyle/samples/reverse.py"
else
  echo 'PyOpenCL is not installed, so its sample was not run'
fi

# Removing the package takes back its own registration, and no other.
vendors=root/etc/OpenCL/vendors
mkdir -p $vendors
echo /opt/other/lib/libsmyle.so >$vendors/smyle.icd
DPKG_ROOT=$scratch/root root/DEBIAN/prerm remove
[ -e $vendors/smyle.icd ]
cp "$usr/share/smyle/icd/smyle.icd" $vendors
DPKG_ROOT=$scratch/root root/DEBIAN/prerm upgrade
[ -e $vendors/smyle.icd ]
DPKG_ROOT=$scratch/root root/DEBIAN/prerm remove
[ ! -e $vendors/smyle.icd ]
echo 'The package works.'
