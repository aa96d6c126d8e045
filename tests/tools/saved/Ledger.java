public class Ledger {
    private volatile int balance;

    //@ requires amount > 0;
    //@ ensures balance == \old(balance) + amount;
    public void deposit(int amount) {
        balance += amount;
    }
}
