# A bot for $GAME. It plays at random: put your own ideas in choose().
#
# $LINES

PARAMS = {} # this bot's `params`: PARAMS.fetch("depth", 3).to_f

# Return one move of `legal`. With free-form moves, it holds one example, and you may return any move.
# `lines` holds the words of each line that came since your last move.
def choose(legal, lines, seat)
  legal.sample
end

$stdout.sync = true
seat, legal, lines = 0, [], []
$stdin.each_line do |line|
  word, *rest = line.split
  lines << [word, *rest]
  case word
  when "seat" then seat = rest[0].to_i
  when "seed" then srand(rest[0].to_i) # so that a game can be played again, move for move
  when "param" then PARAMS[rest[0]] = rest.drop(1).join(" ")
  when "start" then puts "ready"
  when "legal" then legal = rest
  when "example" then legal = [line.chomp.partition(" ").last]
  when "go"
    puts "move #{choose(legal, lines, seat)}"
    lines = []
  end
end
