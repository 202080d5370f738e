//! The first chapter: the rules.

use model::Variant;

use super::{Chapter, Lesson, Step};
use crate::paths;

pub const CHAPTER: Chapter = Chapter {
    path: paths::LEARN,
    entry: PIECES.len() + SPECIAL_MOVES.len() + ENDINGS.len(),
    title: "Rules",
    variant: Variant::Sacrifice,
    sections: &[
        ("The pieces", PIECES),
        ("Special moves", SPECIAL_MOVES),
        ("How a game ends", ENDINGS),
        ("The sacrifice", SACRIFICE),
    ],
    next: (paths::LEARN_TACTICS, "Next chapter"),
};

const SACRIFICE: &[Lesson] = &[
    Lesson {
        id: "two-pawns-make-a-rook",
        title: "Two pawns make a rook",
        text: "A pawn may take your own pawn directly to its left or right. It at once becomes a \
            rook or a bishop, never a queen or a knight. If you know chess, these four lessons are all \
            that is new.",
        fen: "4k3/8/8/8/8/8/3PP3/4K3 w",
        steps: &[Step {
            task: "Pick a pawn, then its neighbour, then choose the rook.",
            answers: "exd2=R dxe2=R",
            nudge: "Move one pawn sideways onto the other, and choose the rook.",
            replies: "",
        }],
        praise: "Two pawns for a rook. You may do it whenever you have two pawns side by side.",
    },
    Lesson {
        id: "when-the-bishop-is-better",
        title: "When the bishop is better",
        text: "The rook is worth more, so it is the usual choice. But the new piece acts at once, \
            and sometimes only a diagonal will do.",
        fen: "6bk/7p/8/8/8/8/PP6/K7 w",
        steps: &[Step {
            task: "Give checkmate in one move.",
            answers: "axb2=B",
            nudge: "Which new piece would see the black king, and from which square?",
            replies: "",
        }],
        praise: "Checkmate. A rook on b2 would not even give check.",
    },
    Lesson {
        id: "not-with-a-pinned-pawn",
        title: "Not with a pinned pawn",
        text: "No move may expose your king. The pawn on e2 shields it from the rook, so it cannot \
            sacrifice. Its neighbour can still take it, as the new piece then shields the king.",
        fen: "4r1k1/8/8/8/8/8/3PP3/4K3 w",
        steps: &[Step {
            task: "Only one pawn is marked. Use it to take its neighbour.",
            answers: "dxe2=R dxe2=B",
            nudge: "Move the pawn on d2 onto e2.",
            replies: "",
        }],
        praise: "The file stays closed, so this sacrifice is legal.",
    },
    Lesson {
        id: "never-out-of-check",
        title: "Never out of check",
        text: "The sacrifice move takes no enemy piece and blocks nothing new, so it cannot answer a \
            check. While you are in check, no pawn is marked.",
        fen: "4r2k/8/8/8/8/8/PP6/4K3 w",
        steps: &[
            Step {
                task: "Step out of check.",
                answers: "Kd2 Kd1 Kf1 Kf2",
                nudge: "Move the king.",
                replies: "Kg7",
            },
            Step {
                task: "The marks are back. Now play the sacrifice move.",
                answers: "axb2=R bxa2=R axb2=B bxa2=B",
                nudge: "Move one pawn onto the other.",
                replies: "",
            },
        ],
        praise: "Once your king is safe, you may sacrifice again.",
    },
];

const PIECES: &[Lesson] = &[
    Lesson {
        id: "king",
        title: "The king",
        text: "The king moves one square in any direction, but never onto an attacked square. Every \
            piece captures by moving onto an enemy.",
        fen: "4k3/8/8/8/4p3/4K3/7P/8 w",
        steps: &[Step {
            task: "Capture the pawn with your king.",
            answers: "Kxe4",
            nudge: "The pawn is one step ahead of your king.",
            replies: "",
        }],
        praise: "The king is slow, but it can fight.",
    },
    Lesson {
        id: "queen",
        title: "The queen",
        text: "The queen moves any distance along a rank, a file or a diagonal, until something is \
            in the way. In standard chess she is worth about nine pawns.",
        fen: "6k1/1r6/8/8/8/5Q2/8/6K1 w",
        steps: &[Step {
            task: "Capture the rook.",
            answers: "Qxb7",
            nudge: "Follow the long diagonal up and to the left.",
            replies: "",
        }],
        praise: "The queen is your strongest piece.",
    },
    Lesson {
        id: "rook",
        title: "The rook",
        text: "The rook moves any distance along a rank or a file. In standard chess it is \
            worth about five pawns; here, two pawns can become a rook.",
        fen: "6k1/8/2n5/8/8/8/8/2R3K1 w",
        steps: &[Step {
            task: "Capture the knight.",
            answers: "Rxc6",
            nudge: "Go straight up the c-file.",
            replies: "",
        }],
        praise: "Rooks like open files.",
    },
    Lesson {
        id: "bishop",
        title: "The bishop",
        text: "The bishop moves any distance along a diagonal, so it keeps to one colour. In \
            standard chess it is worth about three pawns.",
        fen: "6k1/r7/8/8/8/4B3/7P/6K1 w",
        steps: &[Step {
            task: "Capture the rook.",
            answers: "Bxa7",
            nudge: "Follow the diagonal up and to the left.",
            replies: "",
        }],
        praise: "Two bishops together cover both colours.",
    },
    Lesson {
        id: "knight",
        title: "The knight",
        text: "The knight moves two squares one way and one to the side, and jumps over anything \
            between. It is worth a little less than a bishop.",
        fen: "6k1/8/8/3r4/2p5/2NP4/8/6K1 w",
        steps: &[Step {
            task: "Capture the rook.",
            answers: "Nxd5",
            nudge: "Two squares up, and one to the right.",
            replies: "",
        }],
        praise: "No other piece can jump.",
    },
    Lesson {
        id: "pawn",
        title: "The pawn",
        text: "A pawn steps straight ahead: one square, or two on its first move. It captures one \
            square diagonally ahead, and never goes back. Two side by side are worth more than a knight.",
        fen: "6k1/8/8/3n4/8/8/4P3/6K1 w",
        steps: &[
            Step {
                task: "Advance two squares.",
                answers: "e4",
                nudge: "A pawn on its first square may go two ahead: to e4.",
                replies: "Kg7",
            },
            Step {
                task: "Now capture the knight.",
                answers: "exd5",
                nudge: "The pawn captures one square diagonally ahead.",
                replies: "",
            },
        ],
        praise: "Pawns move straight ahead and capture diagonally.",
    },
];

const SPECIAL_MOVES: &[Lesson] = &[
    Lesson {
        id: "castling",
        title: "Castling",
        text: "The king moves two squares towards a rook, which hops over it. Neither may have \
            moved, the way must be clear, and the king may not castle out of, through or into check.",
        fen: "4k3/8/8/8/8/8/P6P/R3K2R w KQ",
        steps: &[Step {
            task: "Castle on either side.",
            answers: "O-O O-O-O",
            nudge: "Move the king two squares, or drop it on a rook.",
            replies: "",
        }],
        praise: "The king is safer, and the rook is in play.",
    },
    Lesson {
        id: "en-passant",
        title: "En passant",
        text: "A pawn that advances two squares and lands beside an enemy pawn can be taken as if \
            it had moved one, but only on the very next move.",
        fen: "4k3/3p4/8/8/4P3/8/8/4K3 w",
        steps: &[
            Step {
                task: "Advance your pawn.",
                answers: "e5",
                nudge: "Go one square ahead, to e5.",
                replies: "d5",
            },
            Step {
                task: "Catch Black's pawn as it passes.",
                answers: "exd6",
                nudge: "Capture on the square that it skipped: d6.",
                replies: "",
            },
        ],
        praise: "Taken in passing, which is what the name means.",
    },
    Lesson {
        id: "promotion",
        title: "Promotion",
        text: "A pawn that reaches the far rank becomes a queen, a rook, a bishop or a knight. \
            Unlike the sacrifice move, it needs no second pawn.",
        fen: "8/4P3/8/8/1k6/8/8/6K1 w",
        steps: &[Step {
            task: "Promote the pawn to a queen.",
            answers: "e8=Q",
            nudge: "Move the pawn to e8, and choose the queen.",
            replies: "",
        }],
        praise: "You may have as many queens as you can make.",
    },
];

const ENDINGS: &[Lesson] = &[
    Lesson {
        id: "checkmate",
        title: "Checkmate",
        text: "An attacked king is in check, and must move away, be shielded, or have its attacker \
            taken. If none of those is possible, it is checkmate and the game is won.",
        fen: "4k3/8/4K3/8/8/8/8/R7 w",
        steps: &[Step {
            task: "Give checkmate with the rook.",
            answers: "Ra8",
            nudge: "Your king guards the seventh rank. Attack along the eighth.",
            replies: "",
        }],
        praise: "Checkmate: White wins.",
    },
    Lesson {
        id: "stalemate",
        title: "Stalemate",
        text: "A side with no legal move that is not in check is stalemated, and the game is drawn. \
            Threefold repetition, fifty moves without a capture or pawn move, and too few pieces to \
            mate are also draws.",
        fen: "k7/8/8/1Q6/8/8/8/6K1 w",
        steps: &[Step {
            task: "See how a win is thrown away: stalemate Black.",
            answers: "Qb6",
            nudge: "Take away a7, b7 and b8 without giving check.",
            replies: "",
        }],
        praise: "Stalemate: a draw, although you are a queen ahead.",
    },
];
