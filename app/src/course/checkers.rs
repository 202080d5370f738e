//! The fourth chapter: checkers.

use model::Variant;

use super::{Chapter, Lesson, Step};
use crate::paths;

pub const CHAPTER: Chapter = Chapter {
    path: paths::LEARN_CHECKERS,
    entry: 0,
    title: "Checkers",
    variant: Variant::Checkers,
    sections: &[("Moving and jumping", MOVES), ("Kings, and winning", KINGS)],
    next: (paths::CHECKERS, "Play checkers"),
};

const MOVES: &[Lesson] = &[
    Lesson {
        id: "checkers-man",
        title: "The man",
        text: "English draughts, or American checkers, is played on the numbered dark squares, and Black \
            moves first. A man steps one square diagonally forward, and never goes back. A move is written by \
            its squares, as in 11-15.",
        fen: "B:W21-32:B1-12",
        steps: &[Step {
            task: "Move a man towards the centre, onto 14 or 15.",
            answers: "11-15 10-15 10-14 9-14",
            nudge: "That is legal, but 14 and 15 are nearer the centre.",
            replies: "",
        }],
        praise: "From the centre a man can go either way.",
    },
    Lesson {
        id: "checkers-you-must-capture",
        title: "You must capture",
        text: "A man captures by jumping an enemy to the empty square beyond. If you can capture \
            you must, though you may choose among captures.",
        fen: "B:W18,29,32:B3,12,15",
        steps: &[Step {
            task: "Jump with the marked man.",
            answers: "15x22",
            nudge: "Jump from 15 to 22.",
            replies: "",
        }],
        praise: "The piece that is jumped leaves the board.",
    },
    Lesson {
        id: "checkers-multiple-jump",
        title: "The multiple jump",
        text: "A piece that can jump again must go on. Enter the hops one by one, or just the last \
            square if only one path leads there.",
        fen: "B:W7,15,23,29:B2,4",
        steps: &[Step {
            task: "Take three men in one move.",
            answers: "2x11x18x27",
            nudge: "Go from 2 to 11, then 18, then 27.",
            replies: "",
        }],
        praise: "It is written 2x11x18x27.",
    },
];

const KINGS: &[Lesson] = &[
    Lesson {
        id: "checkers-crowning",
        title: "Crowning",
        text: "A man that reaches the far row is crowned, and that ends its move. A king steps and \
            jumps backwards as well as forwards.",
        fen: "B:W21,26,27:B4,22",
        steps: &[
            Step { task: "Crown your man.", answers: "22x31", nudge: "Jump to 31.", replies: "21-17" },
            Step {
                task: "Jump back with the new king.",
                answers: "31x24",
                nudge: "A king jumps backwards too: over 27.",
                replies: "",
            },
        ],
        praise: "The new king had to wait a turn for its second jump.",
    },
    Lesson {
        id: "checkers-give-one-take-two",
        title: "Give one, take two",
        text: "Since capture is compulsory, you can drag an enemy man to where you want it. Such a \
            combination is called a shot, and it decides most games.",
        fen: "B:W21,22,23,29:B6,7,10,14",
        steps: &[
            Step {
                task: "Offer a man, so as to win two.",
                answers: "14-18",
                nudge: "Step between White's two men.",
                replies: "22x15",
            },
            Step {
                task: "Now take two.",
                answers: "10x19x26",
                nudge: "Jump from 10, and jump again.",
                replies: "",
            },
        ],
        praise: "You won two men for one, and your man will soon be crowned.",
    },
    Lesson {
        id: "checkers-how-a-game-ends",
        title: "How a game ends",
        text: "A side with no move loses, whether its pieces are taken or blocked. Threefold \
            repetition is a draw, and so are forty moves each with no capture and no man moved.",
        fen: "B:W29:B21,22,K30",
        steps: &[Step {
            task: "Leave White with no move.",
            answers: "30-25 21-25",
            nudge: "Block the man's only move, and leave it no jump.",
            replies: "",
        }],
        praise: "Black wins.",
    },
];
