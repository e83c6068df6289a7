//! What each network address uses of the relay.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Instant;

use axum::http::HeaderMap;

use super::limits::{Budget, CONNECTIONS, CONNECTIONS_PER_ADDRESS, WRONG_CODES};
use super::wire::Refusal;

/// Whom a limit counts against: an IPv4 address, or an IPv6 network, since one machine may use any address in that.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Address(IpAddr);

impl Address {
    /// Only a proxy on this machine is believed about whom it speaks for. It adds that address last.
    pub fn of(peer: IpAddr, headers: &HeaderMap) -> Self {
        let forwarded = || -> Option<IpAddr> {
            let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
            list.rsplit(',').next()?.trim().parse().ok()
        };
        let ip = peer.to_canonical().is_loopback().then(forwarded).flatten().unwrap_or(peer);
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }

    pub fn is_this_machine(self) -> bool {
        self.0.is_loopback()
    }
}

#[derive(Default)]
pub struct Callers {
    by_address: HashMap<Address, Caller>,
    connections: usize,
}

struct Caller {
    connections: usize,
    wrong_codes: Budget,
}

impl Callers {
    /// Counts a connection until [`Self::disconnect`], unless there are too many.
    pub fn connect(&mut self, address: Address, now: Instant) -> Result<(), Refusal> {
        if self.connections == CONNECTIONS || self.caller(address, now).connections == CONNECTIONS_PER_ADDRESS
        {
            return Err(Refusal::RelayFull);
        }
        self.connections += 1;
        self.caller(address, now).connections += 1;
        Ok(())
    }

    pub fn disconnect(&mut self, address: Address, now: Instant) {
        self.connections -= 1;
        self.caller(address, now).connections -= 1;
    }

    /// Tries a code, and counts it if it fails. Once too many have, a right one is refused too, or guessing could go on.
    pub fn attempt<Joined>(
        &mut self,
        address: Address,
        now: Instant,
        join: impl FnOnce() -> Result<Joined, Refusal>,
    ) -> Result<Joined, Refusal> {
        let budget = &mut self.caller(address, now).wrong_codes;
        if !budget.has(1, now) {
            return Err(Refusal::TooManyAttempts);
        }
        join().inspect_err(|_| _ = budget.spend(1, now))
    }

    /// Forgets the addresses that nothing is counted against.
    pub fn sweep(&mut self, now: Instant) {
        self.by_address.retain(|_, caller| caller.connections > 0 || !caller.wrong_codes.is_full(now));
    }

    fn caller(&mut self, address: Address, now: Instant) -> &mut Caller {
        let new = || Caller { connections: 0, wrong_codes: Budget::new(WRONG_CODES, now) };
        self.by_address.entry(address).or_insert_with(new)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::time::Duration;

    use super::*;

    pub fn address(ip: &str) -> Address {
        Address::of(ip.parse().unwrap(), &HeaderMap::new())
    }

    #[test]
    fn only_a_proxy_on_this_machine_speaks_for_another_address() {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.1, 192.0.2.2".parse().unwrap());
        assert_eq!(Address::of("127.0.0.1".parse().unwrap(), &headers), address("192.0.2.2"));
        assert_eq!(Address::of("192.0.2.3".parse().unwrap(), &headers), address("192.0.2.3"));
        assert_eq!(address("2001:db8::1"), address("2001:db8::2"));
        assert_ne!(address("::ffff:192.0.2.1"), address("::ffff:192.0.2.2"));
    }

    #[test]
    fn wrong_codes_lock_out_their_own_address_for_a_while() {
        let (mut callers, now, guesser) = (Callers::default(), Instant::now(), address("192.0.2.1"));
        for _ in 0..300 {
            assert_eq!(callers.attempt(guesser, now, || Ok(())), Ok(()));
            assert_eq!(callers.attempt::<()>(guesser, now, || Err(Refusal::NoRoom)), Err(Refusal::NoRoom));
        }
        callers.sweep(now);
        assert_eq!(callers.attempt(guesser, now, || Ok(())), Err(Refusal::TooManyAttempts));
        assert_eq!(callers.attempt(address("192.0.2.2"), now, || Ok(())), Ok(()));
        assert_eq!(callers.attempt(guesser, now + Duration::from_secs(1), || Ok(())), Ok(()));
        callers.sweep(now + Duration::from_secs(60));
        assert!(callers.by_address.is_empty());
    }

    #[test]
    fn connections_are_limited_for_each_address_and_in_all() {
        let (mut callers, now) = (Callers::default(), Instant::now());
        let mut let_in = |host: usize| {
            let from = address(&format!("192.0.2.{host}"));
            (0..CONNECTIONS).filter(|_| callers.connect(from, now).is_ok()).count()
        };
        assert_eq!([1, 2, 3, 4, 5].map(&mut let_in), [2000, 2000, 2000, 2000, 0]);
        callers.disconnect(address("192.0.2.1"), now);
        assert_eq!(callers.connect(address("192.0.2.5"), now), Ok(()));
    }
}
