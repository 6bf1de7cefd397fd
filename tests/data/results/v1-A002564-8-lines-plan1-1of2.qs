queenside-results 1 problem=domination:5 n=8 engine=lines plan=1 units=8 shard=1/2 a5043c9c
1 484 65 0.1.0 avx512 direct 1107f61d
2 304 42 0.1.0 avx512 direct a0a65673
5 0 0 0.1.0 avx512 direct 7fec1782
6 0 0 0.1.0 avx512 direct 4a01a1d1
