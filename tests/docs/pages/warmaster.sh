data=$1/battlescribe/data/warmaster-revolution
[ -d "$data" ] || exit 77
ln -s "$data" DATA
printf 'Dwarfs, 1000 points\nGeneral\n2 x Warriors\n' >my_army.army
