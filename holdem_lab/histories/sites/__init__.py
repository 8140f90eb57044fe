"""The text that PokerStars and GGPoker write of their tournaments. The two differ only in small ways."""
