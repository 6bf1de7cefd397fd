queenside-results 1 problem=queens:10x10:10:place=1.3:forbid=0,0,0,0,10,0,0,1,0,0 n=10 engine=colour plan=1 units=2 shard=0/2 3ca556c1
0 20 0 0.1.0+1798271395.0.1 avx512 direct 2240eba1
