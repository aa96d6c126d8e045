public class InsertionSort {
    /*@ assignable numbers[*];
      @ ensures (\forall int i; 0 < i && i < numbers.length; numbers[i - 1] <= numbers[i]);
      @ ensures (\forall int i; 0 <= i && i < numbers.length;
      @     (\num_of int j; 0 <= j && j < numbers.length; numbers[j] == numbers[i])
      @     == (\num_of int j; 0 <= j && j < numbers.length; \old(numbers[j]) == numbers[i]));
      @*/
    public static void sort(int[] numbers) {
        for (int next = 1; next < numbers.length; next++) {
            int number = numbers[next];
            int gap = next;
            for (; gap > 0 && numbers[gap - 1] > number; gap--) numbers[gap] = numbers[gap - 1];
            numbers[gap] = number;
        }
    }
}
