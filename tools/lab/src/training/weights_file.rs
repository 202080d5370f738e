//! Writing weights as the Rust source that the engine compiles.

use engine::eval::tuning;
use engine::{Role, Variant};

pub fn source(variant: Variant, mut weights: &[[i32; 2]]) -> String {
    let mut text = format!(
        "//! The weights for the variant `{variant}`, as `p(middlegame, endgame)`. Written by `lab tune`.\n\n\
         use crate::eval::terms::{{Weights, p}};\n\n\
         #[rustfmt::skip]\n\
         pub(super) static WEIGHTS: Weights = Weights {{\n"
    );
    for (name, len) in tuning::layout() {
        let term = weights.split_off(..len).expect("there is a weight for each place in the layout");
        text += &match name {
            _ if len <= 6 => format!("    {name}: [{}],\n", row(term)),
            "piece_square" => {
                let tables = term.chunks(len / Role::ALL.len()).zip(Role::ALL);
                let tables: String =
                    tables.map(|(table, role)| format!("        // {role}\n{}", rows(table, 8))).collect();
                format!("    {name}: [\n{tables}    ],\n")
            }
            _ => format!("    {name}: [\n{}    ],\n", rows(term, 8)),
        };
    }
    text + "};\n"
}

fn rows(weights: &[[i32; 2]], width: usize) -> String {
    weights.chunks(width).map(|chunk| format!("        {},\n", row(chunk))).collect()
}

fn row(weights: &[[i32; 2]]) -> String {
    weights
        .iter()
        .map(|[middlegame, endgame]| format!("p({middlegame}, {endgame})"))
        .collect::<Vec<_>>()
        .join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engines_weights_are_written_back_as_they_stand() {
        let files = [
            include_str!("../../../../engine/src/eval/weights/sacrifice.rs"),
            include_str!("../../../../engine/src/eval/weights/chess.rs"),
        ];
        for (variant, file) in Variant::ALL.into_iter().zip(files) {
            assert_eq!(source(variant, &tuning::weights(variant)), file);
        }
    }
}
