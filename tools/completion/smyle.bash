# Completion for bash. `smyle complete` knows the answers; its status asks for files or programs too.
_smyle() {
  local words offered status=0
  # COMP_WORDS would cut KEY=VALUE in three.
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}."
  words[-1]=${words[-1]%.}
  offered=$("${1/#\~/$HOME}" complete -- "${words[@]:1}" 2>/dev/null) || status=$?
  mapfile -t COMPREPLY < <(
    [ -z "$offered" ] || printf '%s\n' "$offered"
    [ $status -lt 10 ] || compgen -f -- "$2"
    [ $status != 11 ] || [ -z "$2" ] || compgen -c -- "$2"
  )
  if [ $status -ge 10 ]; then compopt -o filenames; fi
  if [[ $offered == *= ]]; then compopt -o nospace; fi
}
complete -F _smyle smyle
