#!/bin/sh
# A bot for $GAME. It plays at random: put your own ideas in choose().
#
# $LINES

set -f # a move such as * stays a word

depth=3 # one of this bot's `params`, with its default

# Set `move` to one of the arguments, which are the legal moves.
# With free-form moves there is one, an example, and you may set any move.
choose() {
    seed=$(((seed * 1103515245 + 12345) % 2147483648))
    shift $((seed / 256 % $#))
    move=$1
}

while read -r word rest; do
    # Keep the game's own lines here in the same way as `seat`.
    case $word in
    seat) seat=$rest ;;
    seed) seed=$rest ;; # so that a game can be played again, move for move
    param) [ "${rest%% *}" = depth ] && depth=${rest#* } ;;
    start) echo ready ;;
    legal) set -- $rest ;;
    example) set -- "$rest" ;;
    go)
        choose "$@"
        printf 'move %s\n' "$move"
        ;;
    esac
done
