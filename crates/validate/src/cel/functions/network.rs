//! Kubernetes' functions on addresses and CIDRs.

use super::Function;
use super::cost::{Cost, DOUBLE_SCAN, Estimate, Operand, SCAN, scan, scan_at_most, size};
use crate::cel::types::{BOOL, INT, Kind, STRING, Type};
use crate::cel::value::Value;
use crate::cel::{Meter, Outcome, library};

const IP: Type = Type::plain(Kind::Ip);
const CIDR: Type = Type::plain(Kind::Cidr);
const IPV4_BYTES: usize = 4;
const IPV6_BYTES: usize = 16;

pub(super) fn all() -> Vec<Function> {
    let functions = [
        Function::library("ip").member([CIDR], IP).global([STRING], IP).which_costs(SCAN),
        Function::library("isIP").costing(SCAN).global([STRING], BOOL),
        Function::library("ip.isCanonical").costing(DOUBLE_SCAN).global([STRING], BOOL),
        Function::library("family").member([IP], INT),
        Function::library("cidr").costing(SCAN).global([STRING], CIDR),
        Function::library("isCIDR").costing(SCAN).global([STRING], BOOL),
        Function::library("masked").member([CIDR], CIDR),
        Function::library("prefixLength").member([CIDR], INT),
        containment::<false>("containsIP", IP),
        containment::<true>("containsCIDR", CIDR),
    ];
    let tests = ["isUnspecified", "isLoopback", "isLinkLocalMulticast", "isLinkLocalUnicast", "isGlobalUnicast"];
    functions.into_iter().chain(tests.map(|name| Function::library(name).member([IP], BOOL))).collect()
}

/// The size of an address, or of a CIDR's prefix.
pub(super) fn bytes(value: &Value) -> usize {
    let ask = |name| library::call(name, std::slice::from_ref(value), &mut Meter::default()).and_then(|it| it.int());
    match (ask("prefixLength"), ask("family")) {
        (Ok(bits), _) => (bits as usize).div_ceil(8),
        (_, Ok(4)) => IPV4_BYTES,
        _ => IPV6_BYTES,
    }
}

/// `MASKS` is whether the CIDR is masked first.
fn containment<const MASKS: bool>(name: &'static str, part: Type<'static>) -> Function {
    fn comparing(bytes: usize, masks: bool) -> usize {
        scan(2 * bytes) + if masks { scan(bytes) + 1 } else { 0 }
    }
    fn price<const MASKS: bool>(values: &[Value], meter: &mut Meter) -> Outcome<()> {
        meter.charge(comparing(size(&values[0]), MASKS))
    }
    fn estimate<const MASKS: bool>(_: &[Operand]) -> Estimate {
        Estimate::of(comparing(IPV6_BYTES, MASKS) as u64)
    }
    let with_parsing = Cost::new(
        |values, meter| price::<MASKS>(values, meter).and_then(|()| meter.charge(scan(size(&values[1])))),
        |operands| Estimate::of(estimate::<MASKS>(operands).cost + scan_at_most(operands[1].max())),
    );
    let function = Function::library(name).costing(Cost::new(price::<MASKS>, estimate::<MASKS>));
    function.member([CIDR, part], BOOL).member([CIDR, STRING], BOOL).which_costs(with_parsing)
}
