# Each bot says a number, and the higher one wins. It fails, and so voids the game, if the first says 0.
first=$("$1") second=$("$2")
[ "$first" = 0 ] && exit 1
echo "$first $second $3 $4" > "$5"
echo "{\"ranks\": [$((first < second)), $((second < first))], \"scores\": [$first, $((second + $3 % 2))],"
echo " \"test_data\": {\"odd\": $(($3 % 2))}, \"player_data\": [{\"said\": $first}, {\"said\": $second}]}"
