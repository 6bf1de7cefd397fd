\\ A146304 for 1..1000 as a b-file, by the sweep in src/bishops/maximal.rs: gp -q -f -s 256M benches/a146304.gp
\\ Like that one, it works in place, adds two rows with one product, and keeps only the live entries.

\\ The maximal placements on staircases of 1..m columns; b is 1 for black and 0 for white.
\\ Entry d of the sweep is at position d + 1.
sweep(m, b) =
{
  my(F = vector(m + 4), V = vector(m + 4), totals = vector(m), live);
  F[1] = 1; V[1] = 1; V[2] = 1 - b;
  for (c = 1, m,
    live = min(m - c, c + 1) + 1;
    if (c % 2,
      if (c == 1 && b,
        F[2] = F[1],
        forstep (d = live, 2, -1, F[d + 1] = d * (d - 1) * F[d - 1]); F[2] = 0);
      F[1] = 0;
      for (i = 1, live, V[i] = V[i + 1] + i * V[i] + F[i]; F[i] += F[i + 1])
    ,
      V[1] = V[2] + F[1];
      for (i = 2, live, V[i] = V[i + 1] + (i - 1) * (V[i] + F[i - 1]) + F[i]; F[i - 1] += F[i]);
      F[live] += F[live + 1]);
    totals[c] = V[1]);
  totals;
}

terms(n) =
{
  my(black = sweep(n, 1), white = concat([1], sweep(n - 1, 0)));
  for (i = 1, n, print(i, " ", black[i] * white[i]));
}

terms(1000);
quit;
