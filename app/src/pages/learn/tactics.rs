//! The second chapter: short exercises.

use model::Variant;

use super::{Chapter, Lesson};
use crate::paths;

pub const CHAPTER: Chapter = Chapter {
    path: paths::LEARN_TACTICS,
    title: "Tactics",
    variant: Variant::Sacrifice,
    introduction: "Most games are decided by a handful of patterns. Find White's move on each board.",
    sections: &[
        ("Tactics", TACTICS),
        ("Mating patterns", MATES),
        ("First principles of the opening", OPENING),
    ],
    next: (paths::LEARN_GUIDE, "Next: playing well"),
};

const TACTICS: &[Lesson] = &[
    Lesson {
        title: "The fork",
        text: "One piece attacks two at once, and only one of them can get away. Knights are best \
            at it.",
        fen: "2q3k1/5p1p/8/3N4/8/8/5P1P/6K1 w",
        line: "Ne7+ Kg7 Nxc8",
        task: "Win the queen.",
        nudge: "Find the square from which the knight attacks king and queen.",
        praise: "The king had to move, and the queen was lost.",
    },
    Lesson {
        title: "The pin",
        text: "A piece is pinned when moving it would expose a more valuable one behind it. Pinned \
            to its king, it cannot leave the line at all.",
        fen: "4k3/p7/2q5/8/P7/8/7P/R4BK1 w",
        line: "Bb5 Qxb5 axb5",
        task: "Pin the queen, and win her for your bishop.",
        nudge: "The queen and king stand on one diagonal.",
        praise: "A queen for a bishop.",
    },
    Lesson {
        title: "The skewer",
        text: "A skewer is a pin turned round: the valuable piece is in front, and when it steps \
            aside you take the one behind.",
        fen: "8/8/8/3k3q/8/8/2K5/R7 w",
        line: "Ra5+ Ke6 Rxh5",
        task: "Win the queen.",
        nudge: "The king and queen stand on one rank.",
        praise: "Straight through the king.",
    },
    Lesson {
        title: "The discovered attack",
        text: "One piece moves away and uncovers the attack of another. If it gives check as it \
            goes, there is no time to answer both.",
        fen: "3q2k1/p4p1p/8/8/8/3B4/P4P1P/3R2K1 w",
        line: "Bxh7+ Kxh7 Rxd8",
        task: "Win the queen.",
        nudge: "Your bishop is in the rook's way. Move it with check.",
        praise: "A bishop for a queen and a pawn.",
    },
    Lesson {
        title: "The fork from nowhere",
        text: "Every pawn pair hides a rook and a bishop. Before each move, see what they would \
            attack, your opponent's too.",
        fen: "8/r5k1/8/8/3PP3/8/7P/6K1 w",
        line: "exd4=B+ Kg6 Bxa7",
        task: "Win the rook.",
        nudge: "Two diagonals meet on one of your pawns.",
        praise: "The bishop was worth more than a rook here.",
    },
];

const MATES: &[Lesson] = &[
    Lesson {
        title: "The back rank",
        text: "A king behind its own pawns can be mated along the back rank. Count the attackers \
            and the defenders of the square where it happens.",
        fen: "2r3k1/5ppp/8/8/8/8/4RPPP/4R1K1 w",
        line: "Re8+ Rxe8 Rxe8#",
        task: "Mate in two.",
        nudge: "Two rooks attack e8, and only one defends it.",
        praise: "In your own games, give your king a way out.",
    },
    Lesson {
        title: "The ladder",
        text: "Two rooks take turns: one guards a rank while the other checks on the next. With \
            sacrifices about, this ending is common.",
        fen: "8/7k/R7/8/8/8/8/1R4K1 w",
        line: "Rb7+ Kg8 Ra8#",
        task: "Mate in two.",
        nudge: "Leave one rook on guard, and check with the other.",
        praise: "Rung by rung to the edge.",
    },
    Lesson {
        title: "The supported queen",
        text: "A queen right in front of the king, at the edge, covers all its escapes. She only \
            needs a piece to guard her.",
        fen: "6k1/5p1p/5PpQ/8/8/8/8/6K1 w",
        line: "Qg7#",
        task: "Mate in one.",
        nudge: "Which square does your pawn guard?",
        praise: "The commonest mate of all.",
    },
    Lesson {
        title: "Rook and knight",
        text: "In a corner, a knight can guard the rook and the king's last escape at the same \
            time. It is known as the Arabian mate.",
        fen: "7k/1R6/5N2/8/8/8/8/6K1 w",
        line: "Rh7#",
        task: "Mate in one.",
        nudge: "Put the rook next to the king, where the knight guards it.",
        praise: "The knight guards both h7 and g8.",
    },
    Lesson {
        title: "The smothered mate",
        text: "A king hemmed in by its own pieces can be mated by a lone knight. If one gap is \
            left, force Black to fill it.",
        fen: "5r1k/6pp/7N/8/2Q5/8/8/6K1 w",
        line: "Qg8+ Rxg8 Nf7#",
        task: "Mate in two.",
        nudge: "Give up the queen on the king's only free square.",
        praise: "Smothered by its own rook.",
    },
];

const OPENING: &[Lesson] = &[
    Lesson {
        title: "Cash in before you push",
        text: "Eight pawns can become four rooks, and a pawn that steps forward costs you one of them. \
            Begin at the edge, where the new rook has another behind it.",
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
        line: "gxh2=R|bxa2=R",
        task: "Double your rooks in one move.",
        nudge: "Take the a-pawn with the b-pawn, or the h-pawn with the g-pawn, and choose a rook.",
        praise: "A new piece, two open files and a threat.",
    },
    Lesson {
        title: "Develop with a purpose",
        text: "Knights can come out without a pawn move. Bring one out when it has a job, such as \
            guarding a pawn that doubled rooks are after.",
        fen: "rnbqkbnr/pppppp1r/8/8/8/8/R1PPPPPP/RNBQKBNR w KQkq - 0 2",
        line: "Nf3",
        task: "Guard h2 once more.",
        nudge: "Two rooks attack h2, and only one defends it. Which knight can help?",
        praise: "Your g- and h-pawns are still a pair.",
    },
    Lesson {
        title: "Mind the long diagonals",
        text: "Spending a b- or g-pawn opens the way to the corner. A bishop made on the long diagonal \
            can then be worth more than a rook.",
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
        line: "axb2=B",
        task: "Make a bishop that aims at h8.",
        nudge: "Take the b-pawn with the a-pawn, and choose a bishop.",
        praise: "Black's g-pawn is now tied to the rook behind it.",
    },
];
