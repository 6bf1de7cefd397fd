queenside-results 1 problem=semi-queens:7x7:7 n=7 engine=colour plan=2 units=5 shard=1/2 82997418
1 4 0 0.1.0+1798271889.0.1 portable direct 678ec94f
2 40 0 0.1.0+1798271889.0.1 portable direct 0f04a7fe
