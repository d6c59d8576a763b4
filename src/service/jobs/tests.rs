use std::{net::Ipv4Addr, pin::pin, thread};

use futures_util::{FutureExt, future::join_all};
use tokio::{sync::oneshot, time::advance};

use super::{
    JobKind::{Analysis, Reply, Slow, Upload},
    queue::REPLIES_IN_A_ROW,
    *,
};
use crate::service::Client;

fn ticket(kind: JobKind, client: u8) -> Ticket {
    kind.by(Client::at(Ipv4Addr::new(192, 0, 2, client).into()))
}

/// A search that ends only when it is told to, and says whether it was.
fn endless(_: &mut Engine, stop: &StopSignal) -> bool {
    (0..60_000).any(|_| {
        thread::sleep(Duration::from_millis(1));
        stop.is_stopped()
    })
}

/// The order in which one worker takes these jobs, if all come while it is busy.
async fn order_of(tickets: &[Ticket]) -> Vec<Ticket> {
    let (queue, order) = (Queue::new(1), Mutex::new(Vec::new()));
    let busy = queue.worker(ticket(Reply, 0)).await;
    let take_turn = async |&ticket| {
        let _worker = queue.worker(ticket).await;
        order.lock().push(ticket);
        tokio::time::sleep(Duration::from_millis(1)).await;
    };
    let free_later = async {
        tokio::time::sleep(Duration::from_millis(1)).await;
        drop(busy);
    };
    tokio::join!(join_all(tickets.iter().map(take_turn)), free_later);
    order.into_inner()
}

#[tokio::test(start_paused = true)]
async fn clients_and_kinds_take_turns() {
    let [flood, neighbour, upload] = [ticket(Analysis, 1), ticket(Analysis, 2), ticket(Upload, 1)];
    let order = order_of(&[&[flood; 20][..], &[neighbour, upload]].concat()).await;
    assert_eq!(order[..4], [flood, upload, neighbour, flood]);
}

#[tokio::test(start_paused = true)]
async fn replies_go_first_and_starve_nobody() {
    let [reply, analysis, upload] = [Reply, Analysis, Upload].map(|kind| ticket(kind, 1));
    let order = order_of(&[[analysis; 20], [upload; 20], [reply; 20]].concat()).await;
    let replies = [reply; REPLIES_IN_A_ROW];
    let expected = [&[analysis][..], &replies, &[upload], &replies, &[analysis]].concat();
    assert_eq!(order[..expected.len()], expected);
}

#[tokio::test]
async fn slow_jobs_leave_half_the_workers_to_others() {
    let queue = Queue::new(2);
    let _repair = queue.worker(ticket(Slow, 1)).await;
    let mut second = pin!(queue.worker(ticket(Slow, 2)));
    assert!((&mut second).now_or_never().is_none());
    assert!(queue.worker(ticket(Upload, 2)).now_or_never().is_some());
}

#[tokio::test(start_paused = true)]
async fn a_search_runs_on_until_another_job_has_to_wait_for_it() {
    let (jobs, (handle, signal)) = (Jobs::new(1), oneshot::channel());
    let mut search = pin!(jobs.search(ticket(Reply, 1), |engine, stop| {
        handle.send(stop.clone()).ok();
        endless(engine, stop)
    }));
    assert!((&mut search).now_or_never().is_none());
    let signal = signal.await.unwrap();
    advance(Duration::from_secs(5)).await;
    assert!((&mut search).now_or_never().is_none() && !signal.is_stopped());

    assert_eq!(tokio::join!(search, jobs.run(ticket(Upload, 1), || 7)), (Ok(true), Ok(7)));
    assert_eq!((jobs.running(), jobs.waiting()), (0, 0));
}

#[tokio::test(start_paused = true)]
async fn a_share_shrinks_with_the_clients_own_line_and_not_with_anothers() {
    for (own, others, waited, share) in
        [(1, 0, 0, 100), (10, 0, 0, 50), (249, 9, 0, 2), (0, 500, 0, 100), (0, 0, 400, 100)]
    {
        let jobs = Jobs::new(2);
        for client in [vec![1; own], vec![2; others]].concat() {
            jobs.queue.lines.send_modify(|lines| lines.enter(ticket(Reply, client)));
        }
        let began = Instant::now();
        jobs.share_is_over(ticket(Reply, 1), Duration::from_millis(waited)).await;
        assert_eq!(began.elapsed(), Duration::from_millis(share));
    }
}

#[tokio::test(start_paused = true)]
async fn only_a_long_wait_is_refused() {
    let (jobs, began) = (Jobs::new(1), Instant::now());
    let _busy = jobs.queue.worker(ticket(Upload, 1)).await;
    assert_eq!(jobs.run(ticket(Upload, 2), || ()).await, Err(Busy));
    assert_eq!((began.elapsed(), jobs.waiting()), (LONGEST_WAIT, 0));
}

#[tokio::test]
async fn closing_ends_every_search() {
    let jobs = Jobs::new(1);
    jobs.close();
    assert_eq!(
        join_all((0..3).map(|_| jobs.search(ticket(Reply, 1), endless))).await,
        [Ok(true); 3]
    );
}

#[tokio::test]
async fn a_search_that_nobody_waits_for_frees_its_worker() {
    let jobs = Jobs::new(1);
    assert!(jobs.search(ticket(Reply, 1), endless).now_or_never().is_none());
    assert_eq!(jobs.run(ticket(Reply, 2), || 7).await, Ok(7));
}
