//! The depth unit alone: `cargo run -p depth-example`.
//!
//! Draws a slanted bar through a wall under each `ZTest`, then shows where a 16-bit buffer's
//! precision goes.

use std::error::Error;

use serigraph_depth::{Compare, Depth16, DepthBuffer, DepthRange, DepthState, I16F16, Point, Size};

const WIDTH: usize = 21;

fn main() -> Result<(), Box<dyn Error>> {
    let range = DepthRange::perspective(I16F16::lit("0.5"), I16F16::lit("100"))?;
    let mut memory = [Depth16::FAR; WIDTH];
    let mut buffer = DepthBuffer::new(Size::new(WIDTH as u32, 1), &mut memory)?;

    println!("A bar (#) runs from 1 to 21 units away, through a wall (.) at 11.\n");
    for compare in Compare::ALL {
        buffer.clear(range.depth(I16F16::lit("11")));
        let state = DepthState::DEFAULT.z_test(compare);
        let row: String = (0..WIDTH as i32)
            .map(|x| {
                buffer.test_and_write(
                    state,
                    Point::new(x, 0),
                    range.depth(I16F16::from_num(x + 1)),
                )
            })
            .map(|passed| if passed { '#' } else { '.' })
            .collect();
        println!("  {row}  ZTest {compare:?}");
    }

    println!("\nSurfaces fight when they are closer together than one step of the buffer:\n");
    for distance in [1.0, 10.0, 50.0, 99.0] {
        let depth: Depth16 = range.depth_f32(distance);
        let next = Depth16::from_bits(depth.to_bits() + 1);
        let step = range.distance(next) - range.distance(depth);
        println!(
            "  at {distance:2} units the depth is {} and a step is {step:.5} units",
            depth.to_bits()
        );
    }
    Ok(())
}
