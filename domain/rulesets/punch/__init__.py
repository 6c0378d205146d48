"""P.U.N.C.H.: a team's Pool of dice, Dés-Bonus placed on Atouts, and ranks of wounds."""
