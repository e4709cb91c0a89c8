mkdir -p downloads/moor-wars
cp "$(dirname "$0")"/moor_wars.gst "$(dirname "$0")"/clans.cat downloads/moor-wars
