//! The evaluation's terms, declared once. The `weights` folder holds their values.

use std::ops::{AddAssign, Mul};

/// A middlegame and an endgame value in one integer, so that one addition serves both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pair(i64);

/// Creates a [`Pair`]. The name is short because the weights files use it hundreds of times.
pub(super) const fn p(middlegame: i32, endgame: i32) -> Pair {
    Pair(((endgame as i64) << 32) + middlegame as i64)
}

impl Pair {
    pub const fn middlegame(self) -> i32 {
        self.0 as i32
    }

    pub const fn endgame(self) -> i32 {
        // A negative middlegame value borrows one from the upper half; rounding gives it back.
        ((self.0 + (1 << 31)) >> 32) as i32
    }
}

impl AddAssign for Pair {
    fn add_assign(&mut self, other: Pair) {
        self.0 += other.0;
    }
}

impl Mul<i32> for Pair {
    type Output = Pair;

    fn mul(self, count: i32) -> Pair {
        Pair(self.0 * i64::from(count))
    }
}

macro_rules! terms {
    ($($topic:ident $label:literal $meaning:literal { $($(#[$doc:meta])* $term:ident $field:ident [$len:expr];)* })*) => {
        /// A group of related terms.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Topic { $(#[doc = $label] $topic),* }

        impl Topic {
            pub(super) const ALL: &[Topic] = &[$(Topic::$topic),*];

            /// The topic's name, for display.
            pub const fn label(self) -> &'static str {
                match self { $(Topic::$topic => $label),* }
            }

            /// One sentence that describes what the topic counts.
            pub const fn meaning(self) -> &'static str {
                match self { $(Topic::$topic => $meaning),* }
            }
        }

        /// A named table of weights.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Term { $($($(#[$doc])* $term,)*)* }

        impl Term {
            pub const fn topic(self) -> Topic {
                match self { $($(Term::$term => Topic::$topic,)*)* }
            }
        }

        #[cfg(feature = "tuning")]
        impl Term {
            pub const ALL: &[Term] = &[$($(Term::$term,)*)*];

            pub const fn name(self) -> &'static str {
                match self { $($(Term::$term => stringify!($field),)*)* }
            }

            pub const fn len(self) -> usize {
                match self { $($(Term::$term => $len,)*)* }
            }
        }

        pub(super) struct Weights { $($(pub $field: [Pair; $len],)*)* }

        impl Weights {
            #[inline(always)]
            pub const fn of(&self, term: Term) -> &[Pair] {
                match term { $($(Term::$term => &self.$field,)*)* }
            }
        }
    };
}

// Each term is a table of weights, and its comment says what indexes the table. Ranks are counted from the
// piece's own side. A "piece" here is a knight, bishop, rook or queen, and "by piece" means in that order.
// "By turn" doubles a table: the first half is for the side not to move, and the second for the side to move.
terms! {
    Material "Material" "The pieces and pawns on the board." {
        /// The value of each role, from pawn to queen.
        Material material[5];
        BishopPair bishop_pair[1];
        /// The change in a piece's value for each pawn that its side has, by piece.
        PieceValuePerPawn piece_value_per_pawn[4];
    }
    Placement "Piece squares" "Whether each piece stands where it is useful." {
        /// A role on a square, with the board mirrored so that the side's king is on files e to h.
        PieceSquare piece_square[6 * 64];
        /// A knight or a bishop in the enemy's half, guarded by a pawn, that no pawn can chase away.
        Outpost outpost[2];
        /// A knight or a bishop directly behind a pawn.
        MinorBehindPawn minor_behind_pawn[1];
        /// Each friendly pawn on a bishop's colour of square.
        BishopPawns bishop_pawns[1];
    }
    Mobility "Mobility" "How many safe squares the pieces reach, and open files for rooks." {
        /// Each mobility table is indexed by the number of squares that the piece attacks and no enemy pawn
        /// guards.
        KnightMobility knight_mobility[9];
        BishopMobility bishop_mobility[14];
        RookMobility rook_mobility[15];
        QueenMobility queen_mobility[28];
        /// A rook on a half-open file, then on an open file.
        RookFile rook_file[2];
    }
    Pawns "Pawn structure" "Passed and connected pawns, less the isolated, doubled and backward." {
        Isolated isolated[1];
        Doubled doubled[1];
        /// A pawn that no pawn can come to guard, and whose next square an enemy pawn guards.
        Backward backward[1];
        /// An isolated or backward pawn with no enemy pawn in front to hide it.
        Exposed exposed[1];
        /// A pawn with another beside it, by rank.
        Phalanx phalanx[8];
        /// A pawn guarded by a pawn, by rank.
        Supported supported[8];
        /// A pawn that is not passed but has no enemy pawn ahead on its file, by rank.
        Unopposed unopposed[8];
        /// A passed pawn, by rank.
        Passed passed[8];
        /// A passed pawn with a piece in front of it, by rank.
        PassedBlocked passed_blocked[8];
        /// A passed pawn whose next square is empty and unguarded, by rank.
        PassedFree passed_free[8];
        /// Each king move between a passed pawn's next square and its own king, by rank.
        PassedOwnKing passed_own_king[8];
        /// Each king move between a passed pawn's next square and the enemy king, by rank.
        PassedEnemyKing passed_enemy_king[8];
    }
    KingSafety "King safety" "The pawns in front of its own king, and its attack on the other." {
        /// The nearest friendly pawn in front of the king, by file (outer, middle, inner) and distance.
        /// Distance 0 means that the file has none.
        Shelter shelter[3 * 8];
        /// The nearest enemy pawn on each of those three files, by distance.
        Storm storm[8];
        /// Each attacked square next to the enemy king, by attacking piece.
        KingAttack king_attack[4];
        /// The number of pieces that attack squares next to the enemy king. The second half applies if the
        /// attacker has a queen.
        KingAttackers king_attackers[2 * 8];
        /// The number of attacked squares next to the enemy king that only the king defends. The second half
        /// applies if the attacker has a queen.
        KingHoles king_holes[2 * 8];
        /// A check that could be given from an unguarded square, by piece and turn.
        SafeCheck safe_check[2 * 4];
    }
    Threats "Threats" "Enemy pieces that are loose, or attacked by cheaper ones." {
        /// An enemy piece attacked by a cheaper one, by attacker (pawn, minor piece, rook) and turn.
        Threat threat[2 * 3];
        /// An enemy that is attacked and not defended, by victim (pawn, piece) and turn.
        Hanging hanging[2 * 2];
        /// An enemy minor piece attacked by a minor piece.
        Contested contested[1];
        /// An enemy piece that a pawn could attack by one safe step.
        PawnPush pawn_push[1];
    }
    Sacrifices "Sacrifices available" "Pawns side by side, or able to get there, that can still become rooks." {
        /// The number of pairs of pawns that stand side by side, from one to four. Each pawn is counted once.
        ReadyPairs ready_pairs[4];
        /// The number of further pairs that could form as pawns advance, from one to four.
        FuturePairs future_pairs[4];
        /// A pawn that is one safe step from standing beside another.
        PairInOneStep pair_in_one_step[1];
        /// The side to move can make a sacrifice now.
        PairToMove pair_to_move[1];
        /// A pawn that stands beside another and is attacked, by turn.
        PairAttacked pair_attacked[2];
    }
    Tempo "Having the move" "The side to move gets to act first." {
        Tempo tempo[1];
    }
}
