//! The first chapter: the rules.

use model::Variant;

use super::{Chapter, Lesson};
use crate::paths;

pub const CHAPTER: Chapter = Chapter {
    path: paths::LEARN,
    title: "The rules",
    variant: Variant::Sacrifice,
    introduction: "Know chess already? The first four boards are all that is new.",
    sections: &[
        ("The sacrifice", SACRIFICE),
        ("The pieces", PIECES),
        ("Special moves", SPECIAL_MOVES),
        ("How a game ends", ENDINGS),
    ],
    next: (paths::LEARN_TACTICS, "Next: tactics and openings"),
};

const SACRIFICE: &[Lesson] = &[
    Lesson {
        title: "Two pawns make a rook",
        text: "A pawn may take your own pawn directly to its left or right. It at once becomes a \
            rook or a bishop, never a queen or a knight.",
        fen: "4k3/8/8/8/8/8/3PP3/4K3 w",
        line: "exd2=R|dxe2=R+",
        task: "Pick a pawn, then its neighbour, then the rook.",
        nudge: "Move one pawn sideways onto the other, and choose the rook.",
        praise: "Two pawns for a rook. You may do it as often as you have pairs.",
    },
    Lesson {
        title: "When the bishop is better",
        text: "The rook is worth more, so it is the usual choice. But the new piece acts at once, \
            and sometimes only a diagonal will do.",
        fen: "6bk/7p/8/8/8/8/PP6/K7 w",
        line: "axb2=B#",
        task: "Give checkmate in one move.",
        nudge: "Which new piece would see the black king, and from which square?",
        praise: "Checkmate. A rook on b2 would not even give check.",
    },
    Lesson {
        title: "Not with a pinned pawn",
        text: "No move may expose your king. The pawn on e2 shields it from the rook, so it cannot \
            sacrifice. It can still be the victim, as the new piece takes its place.",
        fen: "4r1k1/8/8/8/8/8/3PP3/4K3 w",
        line: "dxe2=R|dxe2=B",
        task: "Only one pawn is marked. Sacrifice with it.",
        nudge: "Move the pawn on d2 onto e2.",
        praise: "The file stays closed, so this one is legal.",
    },
    Lesson {
        title: "Never out of check",
        text: "A sacrifice takes no enemy piece and blocks nothing new, so it cannot answer a \
            check. While you are in check, no pawn is marked.",
        fen: "4r2k/8/8/8/8/8/PP6/4K3 w",
        line: "Kd2|Kd1|Kf1|Kf2 Kg7 axb2=R|bxa2=R|axb2=B+|bxa2=B",
        task: "Step out of check, and then sacrifice.",
        nudge: "The marks are back: move one pawn onto the other.",
        praise: "First the king, then the sacrifice.",
    },
];

const PIECES: &[Lesson] = &[
    Lesson {
        title: "The king",
        text: "The king moves one square in any direction, but never onto an attacked square. Every \
            piece captures by moving onto an enemy.",
        fen: "4k3/8/8/8/4p3/4K3/7P/8 w",
        line: "Kxe4",
        task: "Capture the pawn with your king.",
        nudge: "The pawn is one step ahead of your king.",
        praise: "The king is slow, but it can fight.",
    },
    Lesson {
        title: "The queen",
        text: "The queen moves any distance along a rank, a file or a diagonal, until something is \
            in the way. In standard chess she is worth about nine pawns.",
        fen: "6k1/1r6/8/8/8/5Q2/8/6K1 w",
        line: "Qxb7",
        task: "Capture the rook.",
        nudge: "Follow the long diagonal up and to the left.",
        praise: "The queen is your strongest piece.",
    },
    Lesson {
        title: "The rook",
        text: "The rook moves any distance along a rank or a file. In standard chess it is \
            worth about five pawns; here, two can become one.",
        fen: "6k1/8/2n5/8/8/8/8/2R3K1 w",
        line: "Rxc6",
        task: "Capture the knight.",
        nudge: "Go straight up the c-file.",
        praise: "Rooks like open files.",
    },
    Lesson {
        title: "The bishop",
        text: "The bishop moves any distance along a diagonal, so it keeps to one colour. In \
            standard chess it is worth about three pawns.",
        fen: "6k1/r7/8/8/8/4B3/7P/6K1 w",
        line: "Bxa7",
        task: "Capture the rook.",
        nudge: "Follow the diagonal up and to the left.",
        praise: "Two bishops together cover both colours.",
    },
    Lesson {
        title: "The knight",
        text: "The knight moves two squares one way and one to the side, and jumps over anything \
            between. It is worth a little less than a bishop.",
        fen: "6k1/8/8/3r4/2p5/2NP4/8/6K1 w",
        line: "Nxd5",
        task: "Capture the rook.",
        nudge: "Two squares up, and one to the right.",
        praise: "No other piece can jump.",
    },
    Lesson {
        title: "The pawn",
        text: "A pawn steps straight ahead: one square, or two on its first move. It captures one \
            square diagonally ahead, and never goes back. Two side by side are worth more than a knight.",
        fen: "6k1/8/8/3n4/8/8/4P3/6K1 w",
        line: "e4 Kg7 exd5",
        task: "Advance two squares, and then capture the knight.",
        nudge: "First to e4; from there the pawn attacks d5.",
        praise: "Straight to move, diagonally to capture.",
    },
];

const SPECIAL_MOVES: &[Lesson] = &[
    Lesson {
        title: "Castling",
        text: "The king moves two squares towards a rook, which hops over it. Neither may have \
            moved, the way must be clear, and the king may not be in, cross or land in check.",
        fen: "4k3/8/8/8/8/8/P6P/R3K2R w KQ",
        line: "O-O|O-O-O",
        task: "Castle on either side.",
        nudge: "Move the king two squares, or drop it on a rook.",
        praise: "The king is safer, and the rook is in play.",
    },
    Lesson {
        title: "En passant",
        text: "A pawn that advances two squares and lands beside an enemy pawn can be taken as if \
            it had moved one, but only on the very next move.",
        fen: "4k3/3p4/8/8/4P3/8/8/4K3 w",
        line: "e5 d5 exd6",
        task: "Advance your pawn, and catch Black's as it passes.",
        nudge: "Go to e5; when Black's pawn lands beside you, capture behind it.",
        praise: "Taken in passing, which is what the name means.",
    },
    Lesson {
        title: "Promotion",
        text: "A pawn that reaches the far rank becomes a queen, a rook, a bishop or a knight. \
            Unlike a sacrifice, it needs no partner.",
        fen: "8/4P3/8/8/1k6/8/8/6K1 w",
        line: "e8=Q",
        task: "Promote the pawn to a queen.",
        nudge: "Move the pawn to e8, and choose the queen.",
        praise: "You may have as many queens as you can make.",
    },
];

const ENDINGS: &[Lesson] = &[
    Lesson {
        title: "Checkmate",
        text: "An attacked king is in check, and must move away, be shielded, or have its attacker \
            taken. If none of those is possible, it is checkmate and the game is won.",
        fen: "4k3/8/4K3/8/8/8/8/R7 w",
        line: "Ra8#",
        task: "Give checkmate with the rook.",
        nudge: "Your king guards the seventh rank. Attack along the eighth.",
        praise: "Checkmate: White wins.",
    },
    Lesson {
        title: "Stalemate",
        text: "A side with no legal move that is not in check is stalemated, and the game is drawn. \
            So it is by threefold repetition, fifty moves without a capture or pawn move, or too \
            few pieces to mate.",
        fen: "k7/8/8/1Q6/8/8/8/6K1 w",
        line: "Qb6",
        task: "See how a win is thrown away: stalemate Black.",
        nudge: "Take away a7, b7 and b8 without giving check.",
        praise: "Stalemate: a draw, a whole queen ahead.",
    },
];
