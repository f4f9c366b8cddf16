//! The digest in a container's header, without which Direct3D refuses a shader.
//!
//! It is MD5 over everything after the digest, but with a final block of its own.

use std::ops::Range;

use md5::block_api::compress;

/// Where the digest lies in a container.
pub const DIGEST: Range<usize> = 4..20;

const BLOCK: usize = 64;
const MD5_START: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigestState {
    Valid,
    Invalid,
    /// All zeros.
    Unsigned,
    /// One of the two fixed patterns that ask a recent runtime to skip its check.
    Bypassed,
}

/// Compares a container's digest with its contents. `container` ends where its header says.
pub fn check(container: &[u8]) -> DigestState {
    match container.get(DIGEST) {
        Some(digest) if digest == [0; 16] => DigestState::Unsigned,
        Some(digest) if digest == [1; 16] || digest == [2; 16] => DigestState::Bypassed,
        Some(digest) if digest == compute(&container[DIGEST.end..]) => DigestState::Valid,
        _ => DigestState::Invalid,
    }
}

/// Writes the digest of a container that is at least as long as its digest field.
pub fn sign(container: &mut [u8]) {
    let digest = compute(&container[DIGEST.end..]);
    container[DIGEST].copy_from_slice(&digest);
}

fn compute(data: &[u8]) -> [u8; 16] {
    let (blocks, tail) = data.as_chunks::<BLOCK>();
    let mut state = MD5_START;
    compress(&mut state, blocks);

    // The last block opens and closes with the length. The tail goes between the two if it fits, else before them.
    let mut ending = [0; 2 * BLOCK];
    let (tail_at, last_at) = if tail.len() < BLOCK - 8 { (4, 0) } else { (0, BLOCK) };
    ending[tail_at..][..tail.len()].copy_from_slice(tail);
    ending[tail_at + tail.len()] = 0x80;
    let length = data.len() as u32;
    ending[last_at..][..4].copy_from_slice(&(length << 3).to_le_bytes());
    ending[last_at + BLOCK - 4..][..4].copy_from_slice(&(length << 1 | 1).to_le_bytes());
    compress(&mut state, ending[..last_at + BLOCK].as_chunks().0);

    std::array::from_fn(|byte| state[byte / 4].to_le_bytes()[byte % 4])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lengths lie on both sides of each point at which the final blocks change shape.
    #[test]
    fn digests_are_the_known_ones() {
        for (length, expected) in [
            (55, 0x842e55534ba93daa93e94bd5af9b0c03),
            (56, 0x00f9cc964ff2ec81959d4a3f092ce63f),
            (63, 0x4400d428a41d0e75dc98b936693f7bfb),
            (64, 0xf42eb06ca921c878e435e3b8d4f92b13),
            (200, 0x4f00219611b1e112f7e7cbd15d64269a),
        ] {
            let data: Vec<u8> = (0..length).collect();
            assert_eq!(u128::from_be_bytes(compute(&data)), expected, "{length} bytes");
        }
    }
}
