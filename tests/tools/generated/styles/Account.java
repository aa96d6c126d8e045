/** Private fields, a constructor that checks, and exceptions of its own. */
public class Account {
    public static class Overdrawn extends Exception {
        final long lacking;

        Overdrawn(long lacking) {
            this.lacking = lacking;
        }
    }

    private static class Frozen extends RuntimeException {}

    private final int limit = 100;
    private final String owner;
    private long balance;
    private boolean isFrozen;

    public Account(String owner, long balance) {
        if (balance < 0) throw new IllegalArgumentException("negative: " + balance);
        this.owner = owner;
        this.balance = balance;
    }

    public long withdraw(int amount) throws Overdrawn {
        if (isFrozen) throw new Frozen();
        if (amount > balance + limit) throw new Overdrawn(amount - balance);
        return balance -= amount;
    }

    public boolean transfer(Account other, int amount) {
        if (other == null || other == this) return false;
        balance -= amount;
        other.balance += amount;
        return true;
    }

    public Account copy() {
        return new Account(owner, 0);
    }

    public String owner() {
        return owner;
    }
}
