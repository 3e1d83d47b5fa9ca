#!/usr/bin/env bash
# test_deb.sh PACKAGE: unpacks the .deb in a scratch folder, and uses it.
source "$(dirname "$0")/try_tree.sh"
dpkg-deb --raw-extract "$1" "$scratch/root"
cd "$scratch"
usr=$scratch/root/usr

[ "$(ls root | xargs)" = 'DEBIAN usr' ]
[ "$(cat "$usr/share/smyle/icd/smyle.icd")" = /usr/lib/libsmyle.so ]
grep -q '^Depends:.*libc6.*libopencl1' root/DEBIAN/control
if grep -qiE '^Depends:.*(llvm|clang)' root/DEBIAN/control; then false; fi
try_tree "$usr"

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
