"""What the public actions and the board say: ranges, board strength, draws, and the features of a decision."""
