mkdir -p downloads/my-game
cp "$(dirname "$0")"/moor_wars.gst "$(dirname "$0")"/clans.cat downloads/my-game
cp "$(dirname "$0")"/tournament.ros .
cmake -E tar cf my-game.bsr --format=zip downloads/my-game
cmake -E tar cf tournament.rosz --format=zip tournament.ros
