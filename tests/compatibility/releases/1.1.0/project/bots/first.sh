# Plays the first legal move.
while read -r word first rest; do
  case $word in
    start) echo ready ;;
    legal) move=$first ;;
    go) echo "move $move" ;;
  esac
done
