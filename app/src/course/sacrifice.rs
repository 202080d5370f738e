//! The third chapter: strategy and tactics in sacrifice chess.

use model::Variant;

use super::{Chapter, Lesson, Step};
use crate::paths;

pub const CHAPTER: Chapter = Chapter {
    path: paths::LEARN_SACRIFICE,
    entry: 0,
    title: "The sacrifice",
    variant: Variant::Sacrifice,
    sections: &[("Strategy", STRATEGY), ("Tactics", TACTICS)],
    next: (paths::LEARN_GUIDE, "Read the guide"),
};

const STRATEGY: &[Lesson] = &[
    Lesson {
        id: "cash-in",
        title: "Cash in before you push",
        text: "Eight pawns can become four rooks, and a pawn that steps forward costs you one of them. \
            Begin at the edge, where the new rook has another behind it.",
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
        steps: &[Step {
            task: "Double your rooks in one move.",
            answers: "bxa2=R gxh2=R",
            nudge: "Take the a-pawn with the b-pawn, or the h-pawn with the g-pawn, and choose a rook.",
            replies: "",
        }],
        praise: "A new piece, two open files and a threat.",
    },
    Lesson {
        id: "long-diagonals",
        title: "Mind the long diagonals",
        text: "Using up a b- or g-pawn opens the diagonal to the corner. A bishop made on the long diagonal \
            can then do as much as a rook.",
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
        steps: &[Step {
            task: "Make a bishop that aims at h8, and keep three pairs.",
            answers: "axb2=B",
            nudge: "Take the b-pawn with the a-pawn, and choose a bishop.",
            replies: "",
        }],
        praise: "Black's g-pawn must now stay, to shield the rook behind it.",
    },
    Lesson {
        id: "strand-no-pawn",
        title: "Do not strand a pawn",
        text: "Four pawns in a row are two rooks, but only if you begin at one end. Use the middle two, \
            and the outer two are left isolated.",
        fen: "r5k1/8/8/8/8/8/1PPPP3/6K1 w",
        steps: &[Step {
            task: "Make a rook, and keep a pair.",
            answers: "exd2=R dxe2=R bxc2=R cxb2=R",
            nudge: "Use the b- and c-pawns or the d- and e-pawns, and choose a rook.",
            replies: "",
        }],
        praise: "The other two pawns can still become a rook.",
    },
    Lesson {
        id: "make-a-pair",
        title: "Make a pair",
        text: "Pawns on neighbouring files can become a rook once they stand side by side. Late in the game, that \
            is far quicker than promoting.",
        fen: "6k1/8/8/8/3P4/4P3/8/6K1 w",
        steps: &[
            Step {
                task: "Bring your pawns side by side.",
                answers: "e4",
                nudge: "Push the rear pawn one square.",
                replies: "Kf7",
            },
            Step {
                task: "Now make a piece that can mate.",
                answers: "exd4=R dxe4=R",
                nudge: "A king and a bishop cannot mate. Choose the rook.",
                replies: "",
            },
        ],
        praise: "A king and a rook win by force.",
    },
    Lesson {
        id: "break-a-pair",
        title: "Break their pair",
        text: "A lone pawn is just a pawn, but a pawn with a neighbour is half a rook. Given the choice, \
            take the one that has a partner.",
        fen: "6k1/8/8/1p3pp1/8/3B4/8/R5K1 w",
        steps: &[Step {
            task: "Take the pawn that costs Black most.",
            answers: "Bxf5",
            nudge: "Black's f- and g-pawns are about to become a rook. The b-pawn can wait.",
            replies: "",
        }],
        praise: "Black will never have that rook.",
    },
];

const TACTICS: &[Lesson] = &[
    Lesson {
        id: "fork-from-nowhere",
        title: "The fork from nowhere",
        text: "Any pair of pawns can become a rook or a bishop. Before each move, see what the new piece \
            would attack. Check your opponent's pairs too.",
        fen: "8/r5k1/8/8/3PP3/8/7P/6K1 w",
        steps: &[
            Step {
                task: "Attack the king and the rook at once.",
                answers: "exd4=B",
                nudge: "Two diagonals meet on one of your pawns.",
                replies: "Kg6",
            },
            Step { task: "Take the rook.", answers: "Bxa7", nudge: "Your new bishop sees a7.", replies: "" },
        ],
        praise: "The bishop was worth more than a rook here.",
    },
    Lesson {
        id: "two-pawns-step-aside",
        title: "The discovered sacrifice",
        text: "A pawn that takes its neighbour leaves its square, and so opens a line. If the new piece \
            gives check, Black has no time to close it.",
        fen: "3q4/8/4k3/8/8/8/3PP3/3R2K1 w",
        steps: &[
            Step {
                task: "Open the d-file, with check.",
                answers: "dxe2=R",
                nudge: "Move the pawn that is in your rook's way, and choose the piece that sees the king.",
                replies: "Kf7",
            },
            Step { task: "Take the queen.", answers: "Rxd8", nudge: "The d-file is open.", replies: "" },
        ],
        praise: "One move made a rook, gave check and won the queen.",
    },
    Lesson {
        id: "sacrifice-mates",
        title: "Mate from nowhere",
        text: "A king on an open file is never safe while the other side can make a rook on that file.",
        fen: "3rkr2/3p1p2/8/8/8/8/3PP3/6K1 w",
        steps: &[Step {
            task: "Give checkmate in one move.",
            answers: "dxe2=R",
            nudge: "The king is hemmed in. Which new piece would see it?",
            replies: "",
        }],
        praise: "Checkmate, by a piece that was not there a move ago.",
    },
];
