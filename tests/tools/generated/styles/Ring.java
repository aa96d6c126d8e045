/** A doubly linked ring with final fields and a contract. */
class Ring {
    final int id;
    Ring before = this;
    Ring after = this;

    Ring(int id) {
        this.id = id;
    }

    //@ requires before.after == this && after.before == this;
    //@ ensures before == this && after == this;
    void unlink() {
        before.after = after;
        after.before = before;
        before = after = this;
    }

    /*@ normal_behavior requires id > 0; ensures \result > 0;
      @ also exceptional_behavior requires id <= 0; signals_only IllegalStateException;
      @*/
    private int checked() {
        if (id <= 0) throw new IllegalStateException();
        return id;
    }
}
