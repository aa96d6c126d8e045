/** A subclass that the tests of its superclass's package cannot name. */
public class Gift extends shop.base.Entity<Integer> {
    public boolean isWrapped;
}
