# Says its argument to a referee program.
echo "$1"
