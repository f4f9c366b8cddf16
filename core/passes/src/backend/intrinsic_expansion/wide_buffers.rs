//! Buffer and texture accesses of 64-bit values, as accesses of up to four 32-bit words.

use dixel_ir::{Intrinsic, Module, TypeId};
use smallvec::{SmallVec, smallvec};

use crate::shared::emit::{Fields, Site, Val, extracted_field};

const WORDS_PER_ACCESS: u32 = 4;
const RAW: [Intrinsic; 2] = [Intrinsic::DxResourceLoadRawbuffer, Intrinsic::DxResourceStoreRawbuffer];

/// Whether `data` is made of 64-bit values that can be moved as words. A typed element has room for two.
pub fn splits(module: &Module, data: TypeId, access: Intrinsic) -> bool {
    let fits = RAW.contains(&access) || module.types.lanes(data).is_none_or(|lanes| lanes <= 2);
    fits && matches!(module.types.scalar(data), TypeId::DOUBLE | TypeId::I64)
}

pub fn load<'m>(site: &'m Site<'m>) -> Fields<'m> {
    let mut data = site.poison(site.field_type(0));
    let mut loads = Fields::new();
    for (first, count) in accesses(data) {
        let words = site.builder().types.vector(TypeId::I32, count);
        let result = site.builder().types.literal_struct(&[words, TypeId::I1], false);
        let load = site.intrinsic(site.called, result, &address(site, first));
        loads.push(load);
        data = with_words(data, first, load.field(0));
    }
    let needs_status = {
        let module = site.builder();
        module.users(site.call).any(|user| extracted_field(&module, user) != Some(0))
    };
    let statuses: Fields = loads.iter().filter(|_| needs_status).map(|load| load.field(1)).collect();
    [data].into_iter().chain(statuses.into_iter().reduce(|all, status| all & status)).collect()
}

pub fn load_texel<'m>(site: &'m Site<'m>) -> Val<'m> {
    let texel = site.poison(site.result_type());
    let count = 2 * texel.lane_count().unwrap_or(1);
    let words = site.builder().types.vector(TypeId::I32, count);
    with_words(texel, 0, site.intrinsic(site.called, words, &site.args::<4>()))
}

/// `data` with the values that `words` make up, from its word number `first` on.
fn with_words<'m>(data: Val<'m>, first: u32, words: Val<'m>) -> Val<'m> {
    let words: SmallVec<[Val; 4]> = (0..words.lane_count().unwrap_or(1)).map(|word| words.element(word)).collect();
    (first / 2..).zip(words.chunks_exact(2)).fold(data, |data, (lane, pair)| {
        let joined = join(pair[0], pair[1], data.scalar_type());
        if data.lane_count().is_some() { data.with_element(lane, joined) } else { joined }
    })
}

pub fn store<'m>(site: &'m Site<'m>) {
    let data = site.arg(if site.is_call_of(&RAW) { 3 } else { 2 });
    let (low, high) = split(data);
    let words = match data.lane_count() {
        Some(lanes) => low.shuffle_with(high, (0..lanes).flat_map(|lane| [lane, lane + lanes])),
        None => {
            let pair = site.builder().types.vector(TypeId::I32, 2);
            site.poison(pair).with_element(0, low).with_element(1, high)
        }
    };
    for (first, count) in accesses(data) {
        let mut args = address(site, first);
        args.push(if words.lane_count() == Some(count) { words } else { words.shuffle(first..first + count) });
        site.intrinsic(site.called, TypeId::VOID, &args);
    }
}

/// The first word and the count of words of each access that `data` needs.
fn accesses(data: Val) -> impl Iterator<Item = (u32, u32)> + use<> {
    let words = 2 * data.lane_count().unwrap_or(1);
    (0..words).step_by(WORDS_PER_ACCESS as usize).map(move |first| (first, WORDS_PER_ACCESS.min(words - first)))
}

/// The handle and coordinates of the value's word number `word`.
fn address<'m>(site: &'m Site<'m>, word: u32) -> SmallVec<[Val<'m>; 4]> {
    let [handle, index] = site.args();
    if !site.is_call_of(&RAW) {
        return smallvec![handle, index];
    }
    let offset = site.arg(2);
    // A byte-address buffer may come with its whole address in the index.
    let has_offset = !site.builder().is_undefined(offset.value);
    if has_offset { smallvec![handle, index, offset + 4 * word] } else { smallvec![handle, index + 4 * word, offset] }
}

fn join<'m>(low: Val<'m>, high: Val<'m>, ty: TypeId) -> Val<'m> {
    match ty {
        TypeId::DOUBLE => low.pen.intrinsic(Intrinsic::DxAsdouble, ty, &[low, high]),
        _ => low.unsigned(64) | high.unsigned(64) << 32,
    }
}

fn split(data: Val) -> (Val, Val) {
    if !data.is_float() {
        return (data.unsigned(32), (data >> 32).unsigned(32));
    }
    let words = data.shaped(TypeId::I32);
    let pair = data.pen.builder().types.literal_struct(&[words, words], false);
    let pair = data.pen.intrinsic(Intrinsic::DxSplitdouble, pair, &[data]);
    (pair.field(0), pair.field(1))
}
