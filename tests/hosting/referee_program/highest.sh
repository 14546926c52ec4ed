#!/bin/sh
# A referee: each bot is sent the seed and says a number, and the highest wins. Any other answer breaks it.
replay=$1 seed=$2 map=$3
a=$(echo "$seed" | "$4") || a=-1
b=$(echo "$seed" | sh -c "$5") || b=-1
case "$a$b" in *[!0-9-]*) echo "cannot read $a $b" >&2; exit 7 ;; esac
printf '\377%s %s %s' "$seed" "$a" "$b" > "$replay"
echo "{\"ranks\": [$((a < b)), $((b < a))], \"errors\": [$((a < 0)), $((b < 0))], \"scores\": [$a, $b],
  \"test_data\": {\"first\": $a, \"ground\": \"$map\"}, \"player_data\": [{\"said\": \"$a\"}, {\"said\": $b}]}"
