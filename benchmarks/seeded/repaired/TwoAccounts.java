/** Every transfer takes the two locks in the same order. */
public class TwoAccounts {
    private static final class Account {
        int balance = 2;
    }

    private final Account current = new Account();
    private final Account savings = new Account();

    public boolean save(int amount) {
        return transfer(current, savings, amount);
    }

    public boolean withdraw(int amount) {
        return transfer(savings, current, amount);
    }

    private boolean transfer(Account from, Account to, int amount) {
        synchronized (current) {
            synchronized (savings) {
                if (amount <= 0 || amount > from.balance) {
                    return false;
                }
                from.balance -= amount;
                to.balance += amount;
                return true;
            }
        }
    }
}
