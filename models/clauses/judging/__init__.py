"""Whether a split may be made: the vetoes, and a learnt judge of all the rest."""
