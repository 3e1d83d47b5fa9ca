#!/usr/bin/env bash
# test_tarball.sh TARBALL: checks what its programs need of a system, and uses it in another place.
source "$(dirname "$0")/try_tree.sh"
tar --extract --file "$1" --directory "$scratch"
tree="$scratch/moved here"
mv "$scratch"/smyle-* "$tree"
cd "$tree"

system='ld-linux-x86-64|libc|libm|libdl|libpthread|librt|libgcc_s|libstdc\+\+'
# Those of glibc 2.28, and of GCC 8, which came with it.
newest_allowed=(GLIBC_2.28 GCC_7.0.0 GLIBCXX_3.4.25 CXXABI_1.3.11)

refuse() {
  echo "$*" >&2
  exit 1
}

for file in $(find bin lib libexec -type f); do
  headers=$(readelf --dynamic --version-info --wide "$file")
  for library in $(sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' <<<"$headers"); do
    [[ $library =~ ^($system)\.so || -e lib/smyle/$library ]] || refuse "$file needs $library"
  done
  search=$(sed -n 's/.*(R\(UN\)\?PATH).*\[\(.*\)\]/\2/p' <<<"$headers")
  [[ $search =~ ^\$ORIGIN[^:]*$ ]] || refuse "$file looks for libraries in '$search'"
  needed=$(sed -n '/^Version needs/,$s/.*Name: \([^ ]*\).*/\1/p' <<<"$headers")
  grep -q '^GLIBC_2' <<<"$needed"
  for limit in "${newest_allowed[@]}"; do
    newest=$(printf '%s\n' "$needed" "$limit" | grep "^${limit%_*}_" | sort --version-sort | tail -n 1)
    [ "$newest" = "$limit" ] || refuse "$file needs $newest"
  done
done

cd "$scratch"
try_tree "$tree"
echo 'The tarball works.'
