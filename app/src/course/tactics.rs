//! The second chapter: tactics, mates and the opening, played as standard chess.

use model::Variant;

use super::{Chapter, Lesson, Step};
use crate::paths;

pub const CHAPTER: Chapter = Chapter {
    path: paths::LEARN_TACTICS,
    entry: 0,
    title: "Tactics",
    variant: Variant::Chess,
    sections: &[("Tactics", TACTICS), ("Mating patterns", MATES), ("The opening in standard chess", OPENING)],
    next: (paths::LEARN_SACRIFICE, "Next chapter"),
};

const TACTICS: &[Lesson] = &[
    Lesson {
        id: "fork",
        title: "The fork",
        text: "One piece attacks two at once, and only one of them can get away. Knights are best \
            at it.",
        fen: "2q3k1/5p1p/8/3N4/8/8/5P1P/6K1 w",
        steps: &[
            Step {
                task: "Attack the king and the queen at once.",
                answers: "Ne7",
                nudge: "Find the square from which the knight attacks both.",
                replies: "Kg7",
            },
            Step {
                task: "Take the queen.",
                answers: "Nxc8",
                nudge: "Your knight still attacks c8.",
                replies: "",
            },
        ],
        praise: "The king had to move, and the queen was lost.",
    },
    Lesson {
        id: "pin",
        title: "The pin",
        text: "A piece is pinned when moving it would expose a more valuable one behind it. Pinned \
            to its king, it cannot leave the line at all.",
        fen: "4k3/p7/2q5/8/P7/8/7P/R4BK1 w",
        steps: &[
            Step {
                task: "Pin the queen to her king.",
                answers: "Bb5",
                nudge: "The queen and the king stand on one diagonal.",
                replies: "Qxb5",
            },
            Step {
                task: "Take back.",
                answers: "axb5",
                nudge: "Your pawn on a4 was guarding the bishop.",
                replies: "",
            },
        ],
        praise: "You won a queen for a bishop.",
    },
    Lesson {
        id: "skewer",
        title: "The skewer",
        text: "A skewer is a pin turned round: the valuable piece is in front, and when it steps \
            aside you take the one behind.",
        fen: "8/8/8/3k3q/8/8/2K5/R7 w",
        steps: &[
            Step {
                task: "Give check, so that the king must expose the queen.",
                answers: "Ra5",
                nudge: "The king and the queen stand on one rank.",
                replies: "Ke6",
            },
            Step { task: "Take the queen.", answers: "Rxh5", nudge: "The rank is open now.", replies: "" },
        ],
        praise: "The king had to step aside, and the queen behind it was lost.",
    },
    Lesson {
        id: "discovered-attack",
        title: "The discovered attack",
        text: "One piece moves away and uncovers the attack of another. If it gives check as it \
            goes, there is no time to answer both.",
        fen: "3q2k1/p4p1p/8/8/8/3B4/P4P1P/3R2K1 w",
        steps: &[
            Step {
                task: "Uncover your rook, with check.",
                answers: "Bxh7",
                nudge: "Your bishop is in the rook's way. Where can it give check?",
                replies: "Kxh7",
            },
            Step {
                task: "Take the queen.",
                answers: "Rxd8",
                nudge: "Nothing stands between your rook and the queen.",
                replies: "",
            },
        ],
        praise: "You won a queen and a pawn for a bishop.",
    },
];

const MATES: &[Lesson] = &[
    Lesson {
        id: "back-rank",
        title: "The back rank",
        text: "A king behind its own pawns can be mated along the back rank. Count the attackers \
            and the defenders of the square where it happens.",
        fen: "2r3k1/5ppp/8/8/8/8/4RPPP/4R1K1 w",
        steps: &[
            Step {
                task: "Mate in two. Begin with a check.",
                answers: "Re8",
                nudge: "Two rooks attack e8, and only one defends it.",
                replies: "Rxe8",
            },
            Step {
                task: "Give checkmate.",
                answers: "Rxe8",
                nudge: "Your second rook takes back.",
                replies: "",
            },
        ],
        praise: "In your own games, give your king a way out.",
    },
    Lesson {
        id: "ladder",
        title: "The ladder",
        text: "Two rooks take turns: one guards a rank while the other checks on the next. In \
            sacrifice chess, this ending is common.",
        fen: "8/7k/R7/8/8/8/8/1R4K1 w",
        steps: &[
            Step {
                task: "Mate in two. Drive the king to the edge.",
                answers: "Rb7",
                nudge: "Leave one rook on guard, and check with the other.",
                replies: "Kg8",
            },
            Step {
                task: "Give checkmate.",
                answers: "Ra8",
                nudge: "The rook on b7 guards the seventh rank. Check with the other.",
                replies: "",
            },
        ],
        praise: "The rooks drove the king to the edge, one rank at a time.",
    },
    Lesson {
        id: "supported-queen",
        title: "The supported queen",
        text: "A queen right in front of the king, at the edge, covers all its escapes. She only \
            needs a piece to guard her.",
        fen: "6k1/5p1p/5PpQ/8/8/8/8/6K1 w",
        steps: &[Step {
            task: "Mate in one.",
            answers: "Qg7",
            nudge: "Which square does your pawn guard?",
            replies: "",
        }],
        praise: "The commonest mate of all.",
    },
    Lesson {
        id: "rook-and-knight",
        title: "Rook and knight",
        text: "In a corner, a knight can guard the rook and the king's last escape at the same \
            time. It is known as the Arabian mate.",
        fen: "7k/1R6/5N2/8/8/8/8/6K1 w",
        steps: &[Step {
            task: "Mate in one.",
            answers: "Rh7",
            nudge: "Put the rook next to the king, where the knight guards it.",
            replies: "",
        }],
        praise: "The knight guards both h7 and g8.",
    },
    Lesson {
        id: "smothered-mate",
        title: "The smothered mate",
        text: "A king hemmed in by its own pieces can be mated by a lone knight. If one gap is \
            left, force Black to fill it.",
        fen: "5r1k/6pp/7N/8/2Q5/8/8/6K1 w",
        steps: &[
            Step {
                task: "Mate in two. Make Black fill the last gap.",
                answers: "Qg8",
                nudge: "Give up the queen on the king's only free square.",
                replies: "Rxg8",
            },
            Step {
                task: "Give checkmate.",
                answers: "Nf7",
                nudge: "Any check by the knight is mate now.",
                replies: "",
            },
        ],
        praise: "Smothered by its own rook.",
    },
];

const OPENING: &[Lesson] = &[
    Lesson {
        id: "take-the-centre",
        title: "Take the centre",
        text: "In standard chess, a pawn in the centre gains room and frees your pieces. This does not \
            carry over: under the sacrifice rule the same move splits a pair of pawns, as the next \
            chapter shows.",
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
        steps: &[Step {
            task: "Put a pawn on one of the four central squares.",
            answers: "e4 d4",
            nudge: "The centre is d4, e4, d5 and e5. Two of your pawns can get there at once.",
            replies: "",
        }],
        praise: "A good start, in standard chess.",
    },
    Lesson {
        id: "develop-your-pieces",
        title: "Develop your pieces",
        text: "In standard chess, bring out the knights and bishops early, each with one move, before \
            you move the queen or any piece twice.",
        fen: "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3",
        steps: &[Step {
            task: "Bring out a new knight or bishop, to a safe square.",
            answers: "Bb5 Bc4 Nc3 Be2 Bd3 Na3",
            nudge: "Move the knight on b1 or the bishop on f1, and keep it clear of Black's pawns.",
            replies: "",
        }],
        praise: "One more piece in play. Squares near the centre, such as c3, c4 and b5, do the most.",
    },
    Lesson {
        id: "castle-early",
        title: "Castle early",
        text: "In standard chess the centre soon opens, and a king that stays there is a target. \
            Castling shelters it, and brings a rook into play.",
        fen: "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq - 1 5",
        steps: &[Step {
            task: "Castle.",
            answers: "O-O",
            nudge: "Move the king two squares towards the rook.",
            replies: "",
        }],
        praise: "The king is safe behind three pawns.",
    },
];
